"""Time the first page in Chromium, against a real server. Needs the extra `dev`.

    python benchmarks/workbench.py DATA [ARTICLES]

Each article is new to the server. The clock is the page's own: it starts before the paste or the
click, and stops at the frame that shows the result. The button is pressed in four ways:

- never tinted: the page's request for tinting is refused, so no work is done beforehand
- while tinting: 50 ms after the paste
- once tinted: when the tinted words are there, with the choice left to vocabgen
- words clicked: the same, with ten of those words ticked at random
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from threading import Thread

from playwright.sync_api import Page, sync_playwright

WORDS, ITEMS, TARGET_MS = range(700, 901), 10, 1500
WAYS = ("never tinted", "while tinting", "once tinted", "words clicked")

PASTE_AND_PRESS = """async ([text, way, count]) => {
  const $ = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  async function timed(action, selector) {
    const start = performance.now();
    action();
    while (!$(selector)?.offsetParent) {
      const trouble = $(".settings .trouble").textContent;
      if (trouble || performance.now() - start > 30000) throw Error(`No ${selector} ${trouble}`);
      await frame();
    }
    await frame();
    return performance.now() - start;
  }
  $("#text").focus();
  const paste = () => document.execCommand("insertText", false, text);
  const waits = way === "once tinted" || way === "words clicked";
  const tinting = waits ? await timed(paste, ".prose") : paste() && null;
  if (way === "words clicked") {
    const boxes = [...document.querySelectorAll(".prose input")];
    const words = [...new Map(boxes.map((box) => [box.ariaLabel.toLowerCase(), box])).values()];
    const drawn = words.map((box) => [Math.random(), box]).sort(([a], [b]) => a - b);
    for (const [, box] of drawn.slice(0, count)) box.click();
  }
  if (way === "while tinting") await new Promise((done) => setTimeout(done, 50));
  const ended = ".item:last-child .choices, #reviewing:not(:has(.item))";
  const making = await timed(() => $("#go").click(), ended);
  return { tinting, making, items: document.querySelectorAll(".item .choices").length };
}"""


@contextmanager
def served() -> Iterator[str]:
    """The sign-in link of a server that has no data yet."""
    command = [sys.executable, "-m", "vocabgen", "serve", "--port", "0"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = os.environ | {"VOCABGEN_HOME": home}
        with subprocess.Popen(
            command, env=environment, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                log = server.stderr or ()
                link = next(line.strip() for line in log if "?token=" in line)
                Thread(target=sys.stderr.writelines, args=[log], daemon=True).start()
                yield link
            finally:
                server.terminate()


def trial(page: Page, link: str, text: str, way: str) -> dict[str, float]:
    if way == "never tinted":
        page.route("**/make/text", lambda route: route.abort())
    page.goto(link)
    result: dict[str, float] = page.evaluate(PASTE_AND_PRESS, [text, way, ITEMS])
    # The checks that follow would else run into the next trial.
    if result["items"]:
        page.locator(".item").first.locator(".findings li:not(.waiting)").first.wait_for()
    page.close()
    return result


def main(data: Path, each: int) -> None:
    rows = map(json.loads, (data / "passages/onestop.jsonl").read_text("utf-8").splitlines())
    fit = [r["text"] for r in rows if r["level"] == "adv" and len(r["text"].split()) in WORDS]
    texts = random.sample(fit, each * len(WAYS))
    print(f"An article has {fmean(len(text.split()) for text in texts):.0f} words on average")
    results = defaultdict(list)
    with served() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for number, text in enumerate(texts):
            way = WAYS[number % len(WAYS)]
            results[way].append(trial(browser.new_page(), link, text, way))
    tinting = [result["tinting"] for way in WAYS[2:] for result in results[way]]
    print(f"Paste to tinted words: median {median(tinting):.0f} ms, slowest {max(tinting):.0f}")
    for way, found in results.items():
        times = [result["making"] for result in found]
        counts = [result["items"] for result in found]
        met = sum(r["making"] <= TARGET_MS and r["items"] == ITEMS for r in found)
        print(
            f"Button to items, {way}: median {median(times):.0f} ms, slowest {max(times):.0f}; "
            f"{met} of {each} showed {ITEMS} items within {TARGET_MS} ms; "
            f"{counts.count(ITEMS)} got all {ITEMS}, the mean was {fmean(counts):.1f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 14)
