"""Runs the manual's code blocks whose opening fence ends in the word `test`, and checks links."""

import doctest
import re
import textwrap

from installed import SOURCE, InstalledTest

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]
BLOCK = re.compile(r"^( *)```(\w*)( test)?\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(InstalledTest):
    def shell(self, commands):
        return self.call("bash", "-euo", "pipefail", "-c", commands)

    def run_block(self, language, code):
        if language == "sh":
            self.shell(code)
        elif language == "console":
            steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:[^$].*\n|\n)*)", code, re.MULTILINE)
            self.assertTrue(steps, code)
            for command, shown in steps:
                output = self.shell(command)
                if not doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS):
                    self.assertEqual(output, shown, command)
        elif language == "pycon":
            (self.folder / "session.txt").write_text(code)
            self.call("python3", "-m", "doctest", "session.txt")
        elif named := re.match(r"# (\S+\.\w+)\n", code):
            (self.folder / named[1]).write_text(code)
        else:
            self.fail(f"a {language} block must start with a comment that names its file:\n{code}")

    def test_the_marked_blocks_of_each_page_run_in_order(self):
        pages = {page: [block for block in BLOCK.findall(page.read_text()) if block[2]]
                 for page in PAGES}
        self.assertTrue(any(pages.values()))
        for page, blocks in pages.items():
            with self.subTest(page=page.name):
                self.setUp()
                self.environment["PARALLEL_HOME"] = str(self.folder)
                (self.folder / "docs").symlink_to(SOURCE / "docs")
                for _, language, _, code in blocks:
                    self.run_block(language, textwrap.dedent(code))

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text())
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
