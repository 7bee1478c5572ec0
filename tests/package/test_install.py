import math
import re

from installed import BUILD, EXAMPLES, PREFIX, SOURCE, InstalledTest

AGAINST_RANDOM = ["-engine", "cmd=tiaojia", "name=random", "option.Strategy=random",
                  "-each", "depth=2", "-srand", "1"]


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")
            if path.is_file() and "__pycache__" not in path.parts and ".db" not in path.name}


class Programs(InstalledTest):
    def test_every_example_is_installed(self):
        self.assertEqual(files_under(EXAMPLES), files_under(SOURCE / "docs/examples"))

    def test_the_starter_bot_plays_outside_the_checkout(self):
        result = self.play("-engine", "cmd=python3", f"arg={EXAMPLES}/starter_bot.py",
                           "sendmoves=true", *AGAINST_RANDOM, "-rounds", "2")
        self.assertEqual(result["games"], 4)

    def test_every_event_file_plays_from_another_folder(self):
        events = [path for path in EXAMPLES.rglob("*.toml") if "[[engine]]" in path.read_text()]
        self.assertTrue(events)
        for event in events:
            with self.subTest(event=event.name):
                self.call("tiaojia-arena", "run", "-config", event, "-rounds", "1",
                          "-maxmoves", "3", "-db", f"{event.stem}.db")
                self.assertTrue(self.games(f"{event.stem}.db"))

    def test_each_command_has_help_with_an_example(self):
        version = re.search(r"Tiaojia VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[1]
        for program in ("tiaojia", "tiaojia-arena"):
            self.assertEqual(self.call(program, "--version"), f"{program} {version}\n")
            overview = self.call(program, "--help")
            listing = re.search(r"ommands:\n(.*?)\n\n", overview, re.DOTALL)[1]
            commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)
            self.assertGreater(len(commands), 3)
            self.assertIn("Example", overview)
            for command in commands:
                self.assertRegex(self.call(program, command, "--help"),
                                 rf"(?s)Example.*{program} {command}")


class DebianPackage(InstalledTest):
    def test_it_names_its_libraries_and_works_unpacked(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("tiaojia_*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends")
        for library in ("libc6", "libstdc++6", "libsqlite3", "libzstd", "libfmt", "libcpp-httplib"):
            self.assertIn(library, depends)

        self.call("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root/usr"
        self.assertEqual(files_under(usr / "share"), files_under(PREFIX / "share"))
        self.environment |= {"PATH": f"{usr}/bin:/usr/bin:/bin",
                             "PYTHONPATH": f"{usr}/lib/python3/dist-packages"}
        result = self.play("-engine", f"cmd={usr}/share/tiaojia/mcts_bot.py", "nodes=10",
                           *AGAINST_RANDOM)
        self.assertEqual(result["games"], 2)


class OutsideProjects(InstalledTest):
    def build(self, source, *options):
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", "build", *options)
        self.call("cmake", "--build", "build")

    def assert_bot_beats_random(self):
        match = self.play("-engine", "cmd=build/capture-bot", *AGAINST_RANDOM, "-rounds", "10",
                          "-variant", "tiaojiaqi,heshang")["match"]
        self.assertGreater(match["wins"], 3 * match["losses"])

    def test_a_bot_finds_the_installed_libraries(self):
        self.build(EXAMPLES / "cpp_bot", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
        self.call("tiaojia-arena", "check", "-engine", "cmd=build/capture-bot", "-variant", "wulu")
        self.assert_bot_beats_random()

    def test_a_bot_fetches_the_libraries_by_git_url(self):
        commit = self.call("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        self.build(EXAMPLES / "cpp_bot", f"-DTIAOJIA_GIT_URL={SOURCE.as_uri()}",
                   f"-DTIAOJIA_GIT_TAG={commit}", "-DCMAKE_UNITY_BUILD=ON")
        built = {library.name for library in self.folder.rglob("*.a")}
        self.assertEqual(built,
                         {f"libtiaojia_{name}.a" for name in ("support", "rules", "protocol")})
        self.assert_bot_beats_random()

    def test_the_ratings_and_the_tables_link(self):
        self.build(SOURCE / "tests/package/consumer")
        elo, value = self.call("build/consumer").splitlines()
        self.assertAlmostEqual(float(elo), 400 * math.log10(3), delta=0.1)
        self.assertEqual(value, "loss 0")
