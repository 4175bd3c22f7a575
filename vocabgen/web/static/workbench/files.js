// Import items, and restore a backup.

import { call } from "../api.js";
import { $, counted } from "./dom.js";
import { leave, onSubmit } from "./messages.js";

onSubmit($("#import"), async () => {
  const done = await call("POST", "/bank/import", new FormData($("#import")));
  const others = [
    [done.same, "Already in the bank"],
    [done.replaced, "Given a new version"],
    [done.differing, "Left as the bank has them, which differs from the file"],
    [done.quizzes, "Quizzes added"],
  ];
  const more = others.filter(([ids]) => ids.length).map(([ids, label]) => ` ${label}: ${ids.length}.`);
  leave(`Imported ${counted(done.new.length, "question")}.${more.join("")}`, "/bank");
});

onSubmit($("#restore"), async () => {
  if (!confirm("Replace all your questions, quizzes, classes and results with those of this backup?")) return;
  const { safety_copy } = await call("POST", "/restore", new FormData($("#restore")));
  leave(`The backup is restored. What was here before is in ${safety_copy}`, "/bank");
});
