"""The workbench as a user starts it."""

import signal
import subprocess
import sys
from contextlib import contextmanager

ENDLESS = ("∀x ∃y B(x, y)", "∀x ¬B(x, x)", "∀x ∀y ∀z (B(x, y) ∧ B(y, z) → B(x, z))")
"""Only an infinite world fits these, so the prover works until its time is up."""


@contextmanager
def serving(*arguments):
    """Gives the address that `hexreason serve` prints, and stops it with Ctrl-C."""
    command = [sys.executable, "-m", "hexreason", "serve", "--port=0", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()
    assert process.returncode == 0


class Tab:
    """A Playwright page of the workbench, with what a user does in it."""

    def __init__(self, page):
        self._page = page

    def __getattr__(self, name):
        return getattr(self._page, name)

    def write(self, statement, *premises):
        self.fill("#premises", "\n".join(premises))
        self.fill("#statement", statement)

    def ask(self, statement, *premises):
        self.write(statement, *premises)
        self.push("Ask")

    def push(self, name):
        """Clicks a button, and waits for the server's reply."""
        self.get_by_role("button", name=name, exact=True).first.click()
        self.evaluate("queue")

    def example(self, name):
        self.push("Examples")
        self.click(f"#examples [data-name={name}]")
        self.evaluate("queue")

    def correct(self, which, formula):
        self.push(f"Correct {which}")
        self.fill("#formula", formula)
        self.push("Correct it")

    def until(self, state):
        self.wait_for_selector(f".bar[data-state={state}]:not(:has(.late))")

    def answer(self):
        self.until("answered")
        return self.texts(".outcome .first-line")[0]

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.locator(selector).all_text_contents()]

    def save(self, name, path):
        self.push("Save…")
        with self.expect_download() as download:
            self.locator("#saving button", has_text=name).click()
        download.value.save_as(path)
        return str(path)
