"""A class's term, with no script between the teacher's commands."""

import csv
import io
import json
import shlex
import zipfile

from installed import FORFEITS, InstalledTest

# Each side says a number, and the higher wins. So a bot's number is its strength.
REFEREE = """#!/usr/bin/python3 -IS
import sys
for words in map(str.split, sys.stdin):
    if words[0] == "position":
        said = [int(word) for word in words if word.isdigit()]
    elif words[0] == "query":
        over = len(said) == 2
        lead = over and (said[0] > said[1]) - (said[0] < said[1])
        result = ["draw", "p1win", "p2win"][lead] if over else "none"
        answers = {"p1turn": len(said) != 1, "gameover": over, "result": result,
                   "moves": " ".join(map(str, range(100)))}
        print("response", answers.get(words[1], "error"), flush=True)
    elif words[0] in ("ugi", "isready"):
        print("ugiok" if words[0] == "ugi" else "readyok", flush=True)
"""
PYTHON = """import sys
for line in sys.stdin:
    word = line.split()[0]
    if word == "go":
        print("bestmove", NUMBER, flush=True)
    elif word in ("ugi", "isready"):
        print("ugiok" if word == "ugi" else "readyok", flush=True)
"""
C = r"""#include <stdio.h>
#include <string.h>
int main() {
  for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (!strcmp(line, "ugi\n")) puts("ugiok");
    if (!strcmp(line, "isready\n")) puts("readyok");
    if (!strncmp(line, "go", 2)) printf("bestmove %d\n", NUMBER);
  }
}
"""
JAVA = """import java.util.Scanner;
public class MyBot {
  public static void main(String[] words) {
    for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
      String line = in.nextLine();
      if (line.equals("ugi")) System.out.println("ugiok");
      if (line.equals("isready")) System.out.println("readyok");
      // More garbage than memory= allows, unless it is collected in time.
      for (int i = 0; line.startsWith("go") && i < 100; i++) garbage = new byte[4 << 20];
      if (line.startsWith("go")) System.out.println("bestmove " + NUMBER);
    }
  }
  static byte[] garbage;
}
"""
NODE = """require("os").userInfo();
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const answer = { ugi: "ugiok", isready: "readyok", go: "bestmove NUMBER" }[line.split(" ")[0]];
  if (answer) console.log(answer);
});
"""
PATIENCE = "-startup-ms 60000"
RULES = f"-referee cmd=./high.py name=high -openings plies=0 -each depth=1 memory=300 {PATIENCE}"


class Ladder(InstalledTest):
    def setUp(self):
        super().setUp()
        self.bots = self.folder / "bots"
        self.bots.mkdir()
        (self.folder / "high.py").write_text(REFEREE)
        (self.folder / "high.py").chmod(0o755)

    def submit(self, name, source, number):
        (self.bots / name).write_text(source.replace("NUMBER", str(number)))

    def arena(self, line, *wrapper):
        """Both of its streams."""
        return self.call("sh", "-c", '"$@" 2>&1', "sh",
                         *wrapper, "tiaojia-arena", *shlex.split(line))

    def week(self, order, games, *wrapper):
        said = self.arena(f"run -engines bots -update -event ladder {RULES}", *wrapper)
        self.assertEqual(said.count("Finished game"), games, said)
        self.assertEqual(self.order("ladder"), order.split(), said)
        return said

    def order(self, event):
        table = json.loads(self.arena(f"standings -json -event {event}"))["standings"]
        return [row["name"] for row in table]

    def page(self, name):
        self.arena(f"report -player {name} -o page.html")
        return (self.folder / "page.html").read_text()

    def test_six_weeks_a_swiss_a_knockout_private_pages_and_a_grade_sheet(self):
        self.submit("ant.py", PYTHON, 10)
        self.submit("bee.cpp", C, 20)
        self.submit("cat.java", JAVA, 30)
        self.submit("gnu.cpp", C, "gnu_secret")
        self.assertIn("gnu.cpp is passed over: its build", self.week("cat bee ant", 6))

        # A better version, and a late entrant's zip of a folder.
        self.submit("ant.py", PYTHON, 40)
        with zipfile.ZipFile(self.bots / "doe.zip", "w") as archive:
            archive.writestr("doe/main.py", "from brain import NUMBER\n" + PYTHON)
            archive.writestr("doe/brain.py", "NUMBER = 25")
        self.week("ant cat doe bee", 10)

        # Broken in three ways.
        self.submit("ant.py", PYTHON, "ant_secret(")
        self.submit("bee.cpp", C, 777)
        self.submit("cat.java", JAVA, "cat_secret")
        said = self.week("ant cat doe bee", 0)
        for cause in ("SyntaxError", "illegal move", "cannot find symbol"):
            self.assertIn(cause, said)

        # One goes back to its first version, which has only the late entrant left to play.
        self.submit("ant.py", PYTHON, 10)
        (self.bots / "cat.java").unlink()
        self.week("cat doe bee ant", 2)

        # The machine gets another python3.
        python = self.folder / "bin/python3"
        python.parent.mkdir()
        python.write_text('#!/bin/sh\nexec /usr/bin/python3 "$@"\n')
        python.chmod(0o755)
        self.submit("bee.cpp", C, 50)
        said = self.week("bee cat doe ant", 6,
                         "bwrap", "--dev-bind", "/", "/", "--bind", python.parent, "/usr/local/bin")
        self.assertIn("python3 has changed", said)

        self.submit("eel.js", NODE, 45)
        self.submit("fox.c", C, 5)
        self.week("bee eel cat doe ant fox", 18)
        self.week("bee eel cat doe ant fox", 0)

        # The rest needs only the database, or a merged copy of it.
        self.bots.rename(self.folder / "gone")
        self.arena("merge results.db -db copy.db")
        (self.folder / "copy.db").replace(self.folder / "results.db")
        self.arena(f"run -event swiss -tournament swiss -rounds 3 -top 6 -from ladder {PATIENCE}")
        self.arena(f"run -event final -tournament knockout -top 4 -from swiss {PATIENCE}")
        self.assertEqual(self.order("final")[0], "bee")
        self.assertEqual([game for game in self.games("results.db") if game[7] in FORFEITS], [])
        rated = json.loads(self.arena("ratings -json"))["players"]
        self.assertEqual(sorted(player["name"] for player in rated),
                         ["ant", "bee#2", "cat", "doe", "eel", "fox"])

        for name in ("ant", "cat", "gnu"):
            page = self.page(name)
            shown = [other for other in ("ant", "cat", "gnu") if f"{other}_secret" in page]
            self.assertEqual(shown, [name])
        self.arena("report -o public.html")
        self.assertNotIn("_secret", (self.folder / "public.html").read_text())

        sheet = csv.DictReader(io.StringIO(self.arena("standings -csv -event ladder swiss final")))
        grades = [(row["name"], row["ladder points"], row["swiss games"], row["final rank"])
                  for row in sheet]
        self.assertEqual([row[:3] for row in grades],
                         [("bee", "10", "6"), ("eel", "8", "6"), ("cat", "6", "6"),
                          ("doe", "4", "6"), ("ant", "2", "6"), ("fox", "0", "6"), ("gnu", "", "")])
        self.assertEqual(sorted(row[3] for row in grades), ["", "", "", "1", "2", "3", "3"])

    def test_a_jar_and_a_java_file_from_notepad_play(self):
        self.submit("cat.java", "\ufeffpackage homework;\r\n" + JAVA.replace("\n", "\r\n"), 30)
        (self.folder / "MyBot.java").write_text(JAVA.replace("NUMBER", "40"))
        self.call("javac", "-d", "classes", "MyBot.java")
        self.call("jar", "cfe", "bots/owl.jar", "MyBot", "-C", "classes", ".")
        self.week("owl cat", 2)
