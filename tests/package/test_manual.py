"""Runs the manual's code blocks whose opening fence ends in the word `test`."""

import re
import textwrap

from installed import SOURCE, InstalledTest

BLOCK = re.compile(r"^( *)```(\w+) test\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)


class Manual(InstalledTest):
    def shell(self, commands):
        return self.call("bash", "-euo", "pipefail", "-c", commands)

    def run_block(self, language, code):
        if language == "sh":
            self.shell(code)
        elif language == "console":
            steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:[^$].*\n|\n)*)", code, re.MULTILINE)
            self.assertTrue(steps, code)
            for command, output in steps:
                self.assertEqual(self.shell(command), output)
        elif language == "pycon":
            (self.folder / "session.txt").write_text(code)
            self.call("python3", "-m", "doctest", "session.txt")
        elif named := re.match(r"# (\S+\.\w+)\n", code):
            (self.folder / named[1]).write_text(code)
        else:
            self.fail(f"a {language} block must start with a comment that names its file:\n{code}")

    def test_the_marked_blocks_of_each_page_run_in_order(self):
        pages = {page: BLOCK.findall(page.read_text())
                 for page in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]}
        self.assertTrue(any(pages.values()))
        for page, blocks in pages.items():
            with self.subTest(page=page.name):
                self.setUp()
                self.environment["PARALLEL_HOME"] = str(self.folder)
                (self.folder / "docs").symlink_to(SOURCE / "docs")
                for _, language, code in blocks:
                    self.run_block(language, textwrap.dedent(code))
