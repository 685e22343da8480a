"""The helio command, as a user meets it."""

import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

HELIO = os.environ["COMMAND_UNDER_TEST"]
CLIENT = os.environ["CLIENT"]
OWN_FAILURE = 125
# How each format says that it holds the client's third frame, which is 3 by 4 pixels.
THIRD_FRAME = {
    ".png": b"IHDR\0\0\0\3",
    ".svg": b'width="3px" height="4px"',
    ".pdf": b"/MediaBox [ 0 0 3 4 ]",
    ".eps": b"%%BoundingBox: 0 0 3 4",
}


def helio(*words, command=HELIO, **variables):
    return subprocess.run(
        [command, *words], env=os.environ | variables, capture_output=True, text=True, check=False
    )


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.picture = self.folder / "frame.png"
        self.marker = self.folder / "started"

    def both_modes(self):
        """Options with which helio becomes the program, and with which it stays its parent."""
        return [], ["--capture", self.picture]

    def assert_refused(self, options, message, command=HELIO):
        done = helio("run", *options, "--", "touch", self.marker, command=command)
        self.assertEqual(done.returncode, OWN_FAILURE, options)
        self.assertIn(message, done.stderr)
        self.assertFalse(self.marker.exists())

    def test_runs_on_heliograph_whatever_the_environment_chose(self):
        done = helio("run", "--", CLIENT, "1", __EGL_VENDOR_LIBRARY_FILENAMES="/no/such.json")
        self.assertRegex(done.stdout, "^Heliograph")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_passes_arguments_unchanged(self):
        words = ["[a,b]", "", "--", "--help", "-x", "two words", "info", "--threads=2"]
        for dashes in ["--"], []:
            done = helio("run", *dashes, "printf", "%s\\n", *words)
            self.assertEqual(done.stdout.splitlines(), words)

    def test_passes_the_status_unchanged(self):
        for options in self.both_modes():
            for script, status in ("exit 42", 42), ("kill -USR1 $$", -signal.SIGUSR1):
                self.assertEqual(helio("run", *options, "sh", "-c", script).returncode, status)
        self.assertEqual(helio("run", "--", self.marker).returncode, 127)
        self.assertEqual(helio("run", "--", self.folder).returncode, 126)

    def test_passes_signals_on(self):
        script = "trap 'exit 7' TERM; echo ready; for i in $(seq 600); do sleep 0.05; done"
        for options in self.both_modes():
            words = [HELIO, "run", *options, "sh", "-c", script]
            with subprocess.Popen(words, stdout=subprocess.PIPE) as child:
                child.stdout.readline()
                child.terminate()
                self.assertEqual(child.wait(), 7)

    def test_options_become_variables(self):
        done = helio("run", "--pipeline", "software", "--threads", "3", "--stats", "--", "env")
        for line in "HELIO_PIPELINE=software", "HELIO_THREADS=3", "HELIO_STATS=1":
            self.assertIn(line, done.stdout.splitlines())

    def test_says_once_what_it_lacks(self):
        done = helio("run", "--", CLIENT, "1", "4", "3")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"\Ahelio: .*OpenGL 4\.3 \(core profile\).*\n\Z")

    def test_says_that_it_lacks_shaders(self):
        done = helio("run", "--", CLIENT, "0")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"\Ahelio: .*a shader.*\n\Z")

    def test_shows_the_way_to_someone_who_leaves_out_the_command(self):
        self.assertIn("Example: helio run", helio().stderr)
        done = helio("glxgears")
        self.assertEqual(done.returncode, OWN_FAILURE)
        self.assertIn("helio run -- glxgears", done.stderr)
        self.assertRegex(helio("run", "--help").stdout, "Usage: helio run .* -- PROGRAM")

    def test_refuses_bad_options_before_the_program_starts(self):
        self.assert_refused(["--threads", "0"], "--threads")
        self.assert_refused(["--frame", "2"], "--capture")
        self.assert_refused(["--fast"], "unknown option --fast")
        self.assert_refused(["--pipeline", "nonesuch"], "nonesuch")
        for name in "frame.gif", "frame.svgz", "pdf":
            for extension in THIRD_FRAME:
                self.assert_refused(["--capture", self.folder / name], extension)
        for file in map(self.picture.with_suffix, THIRD_FRAME):
            self.assert_refused(["--capture", self.folder / "absent" / file.name], "cannot write")
            file.mkdir()
            self.assert_refused(["--capture", file], "not a regular file")
        self.assertIn("name a program", helio("run", "--").stderr)

    def test_refuses_to_start_without_its_libraries(self):
        (self.folder / "bin").mkdir()
        self.assert_refused([], "lacks", command=shutil.copy(HELIO, self.folder / "bin"))

    def test_captures_the_frame_asked_for(self):
        for extension, size in THIRD_FRAME.items():
            file = self.picture.with_suffix(extension)
            file.write_text("old")
            done = helio("run", "--capture", file, "--frame", "3", "--", CLIENT, "5")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertIn(size, file.read_bytes())
            self.assertEqual(list(self.folder.iterdir()), [file])
            file.unlink()

    def test_a_capture_may_be_named_in_capitals(self):
        done = helio("run", "--capture", self.folder / "FRAME.PNG", "--", CLIENT, "1")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual((self.folder / "FRAME.PNG").read_bytes()[1:4], b"PNG")

    def test_a_missing_frame_fails_and_keeps_the_old_file(self):
        for file in map(self.picture.with_suffix, THIRD_FRAME):
            file.write_text("old")
            done = helio("run", "--capture", file, "--frame", "3", "--", CLIENT, "2")
            self.assertEqual(done.returncode, 1)
            self.assertIn("without frame 3", done.stderr)
            self.assertEqual(file.read_text(), "old")

    def test_a_figure_that_cannot_be_finished_fails_and_keeps_the_old_file(self):
        script = f"trap '' XFSZ; ulimit -f 0; exec '{CLIENT}' 1"
        for file in map(self.picture.with_suffix, (".svg", ".pdf", ".eps")):
            file.write_text("old")
            done = helio("run", "--capture", file, "--", "sh", "-c", script)
            self.assertEqual(done.returncode, 1)
            self.assertIn("cannot write", done.stderr)
            self.assertEqual(file.read_text(), "old")
            self.assertEqual(list(self.folder.iterdir()), [file])
            file.unlink()

    def test_stats_say_what_a_figure_embeds_and_why(self):
        figure = self.picture.with_suffix(".svg")
        words = "run", "--capture", figure, "--frame", "2", "--stats", "--", CLIENT, "2"
        said = helio(*words).stderr
        self.assertIn("figure: 1 of 1 primitives are visible, and 0 pixels embedded\n", said)
        self.assertNotIn("as pixels", said)
        self.assertNotIn("<image", figure.read_text())
        said = helio(*words, CLIENT_BITMAP="1").stderr
        self.assertIn(" 2 pixels embedded\n", said)
        self.assertIn(" 1 call was drawn as pixels because of a bitmap\n", said)
        self.assertIn("<image", figure.read_text())

    def test_info_describes_the_library(self):
        done = helio("info", "--threads", "3")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertRegex(done.stdout, r"Version +\d")
        for line in "SIMD +[A-Z]", r"Threads +3 \(", "Pipeline +tile", "Extensions +GL_":
            self.assertRegex(done.stdout, line)
        for label in "Renderer", "EGL", "GLX", "OSMesa":
            self.assertRegex(done.stdout, label + " +Heliograph")

    def test_info_names_the_settings_that_it_ignores(self):
        done = helio("info", HELIO_THREADS="many", HELIO_SIMD="MMX")
        self.assertIn("HELIO_THREADS=many is ignored", done.stdout)
        self.assertIn("HELIO_SIMD=MMX is ignored", done.stdout)
        self.assertNotIn("ignored", helio("info", "--threads", "3").stdout)

    def test_names_a_library_that_would_be_picked_instead(self):
        rival = self.folder / "libGL.so.1"
        rival.symlink_to(Path(HELIO).parents[1] / "lib/heliograph/libOSMesa.so.8")
        self.assertIn(str(rival), helio("run", "true", LD_LIBRARY_PATH=str(self.folder)).stderr)
        done = helio("info", LD_LIBRARY_PATH=str(self.folder))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "GLX +PROBLEM")

    def test_the_manual_names_every_option(self):
        manual = (Path(__file__).parents[2] / "src/cli/helio.1").read_text().replace("\\-", "-")
        lines = helio("run", "--help").stdout.splitlines()
        options = [line.split()[0] for line in lines if line.startswith("  --")]
        self.assertEqual(len(options), 5)
        for option in options:
            self.assertIn(option, manual)


if __name__ == "__main__":
    unittest.main()
