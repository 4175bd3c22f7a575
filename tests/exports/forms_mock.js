// Runs an Apps Script from standard input against the part of FormApp that it may use,
// and prints the form. Any other method is undefined, and a wrong type of argument throws.
const assert = require("assert");
const vm = require("vm");

function thing(state, setters) {
  const self = { state };
  for (const [name, type] of Object.entries(setters)) {
    self[name] = (value) => {
      assert.strictEqual(typeof value, type, name);
      state[name] = value.state ?? value;
      return self;
    };
  }
  return self;
}

const made = { items: [] };
const add = (type, setters) => {
  const item = thing({ type }, { setTitle: "string", setHelpText: "string", ...setters });
  made.items.push(item.state);
  return item;
};
const form = Object.assign(thing(made, { setIsQuiz: "boolean" }), {
  getEditUrl: () => "https://forms.example/edit",
  addTextItem: () => add("text", { setRequired: "boolean" }),
  addImageItem: () => add("image", { setImage: "object" }),
  addMultipleChoiceItem: () => {
    const item = add("choice", {
      setPoints: "number",
      setChoices: "object",
      setFeedbackForCorrect: "object",
      setFeedbackForIncorrect: "object",
    });
    return Object.assign(item, { createChoice: (value, isCorrect) => ({ value, isCorrect }) });
  },
});
const FormApp = {
  create: (title) => {
    made.title = title;
    return form;
  },
  createFeedback: () => {
    const builder = thing({}, { setText: "string" });
    return Object.assign(builder, { build: () => ({ text: builder.state.setText }) });
  },
};
const Utilities = {
  base64Decode: (text) => Buffer.from(text, "base64"),
  newBlob: (bytes, type) => ({ type, signature: bytes.toString("latin1", 1, 4) }),
};
const script = require("fs").readFileSync(0, "utf8");
vm.runInNewContext(`${script}\ncreateQuiz();`, { FormApp, Utilities, console: { log() {} } });
console.log(JSON.stringify(made));
