// The helio command.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "cli/capture.h"
#include "cli/launch.h"
#include "cli/rivals.h"

namespace helio::cli {
namespace {

struct Options {
  std::string pipeline, capture;
  int threads = 0, frame = 1;
  bool stats = false;
};

void addCommonOptions(CLI::App& command, Options& options) {
  command.add_option("--pipeline", options.pipeline, "tile (the default), software, or a module")
      ->option_text("NAME");
  command.add_option("--threads", options.threads, "Threads that draw (default: one for each CPU)")
      ->check(CLI::Range(1, 256))
      ->option_text("N");
}

/// The parser never sees the program, and so would leave it out.
struct RunFormatter : CLI::Formatter {
  std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] -- PROGRAM [ARGUMENT...]\n";
  }
};

CLI::App& addRun(CLI::App& app, Options& options) {
  CLI::App& run = *app.add_subcommand("run", "Run a program on Heliograph");
  addCommonOptions(run, options);
  run.add_flag("--stats", options.stats, "Print what the pipelines drew and declined, at exit");
  auto* capture =
      run.add_option("--capture", options.capture, "Save a frame as .png, .svg, .pdf or .eps")
          ->option_text("FILE");
  run.add_option("--frame", options.frame, "The frame to save, counted from 1 (default: 1)")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()))
      ->needs(capture)
      ->option_text("N");
  run.prefix_command()->formatter(std::make_shared<RunFormatter>());
  run.footer("Arguments, signals and the exit status pass through unchanged.");
  return run;
}

/// Returns whether any other library stands in the way.
bool prepare(const Options& options, const std::string& program) {
  const std::vector<std::string> rivals = findRivals(program);
  for (const std::string& rival : rivals) std::fprintf(stderr, "helio: %s\n", rival.c_str());
  selectHeliograph();
  if (!options.pipeline.empty()) setenv("HELIO_PIPELINE", options.pipeline.c_str(), 1);
  if (options.threads) setenv("HELIO_THREADS", std::to_string(options.threads).c_str(), 1);
  return !rivals.empty();
}

/// What needs libheliograph is left to a helper, which starts with the variables just set.
int probe(std::string task) {
  std::string helper = privateFolder() / "helio-probe";
  const std::array<char*, 3> arguments = {helper.data(), task.data(), nullptr};
  return supervise(arguments.data());
}

[[noreturn]] void runProgram(const Options& options, char* const* program, bool capturing) {
  prepare(options, program[0]);
  if (capturing) prepareCapture(options.capture);
  const char* pipeline = std::getenv("HELIO_PIPELINE");
  if ((capturing || (pipeline && *pipeline)) && probe("check") != 0) std::exit(kOwnFailure);
  if (options.stats) setenv("HELIO_STATS", "1", 1);
  if (!capturing) execute(program);
  setenv("HELIO_FRAME", std::to_string(options.frame).c_str(), 1);
  runAndCapture(program, options.capture, options.frame);
}

int dispatch(int count, char** words) {
  CLI::App app("Heliograph: fast OpenGL 1.5 and XGL on the CPU.", "helio");
  app.set_version_flag("--version", "Heliograph " HELIO_VERSION);
  app.require_subcommand(1)->footer("Example: helio run -- glxgears\nSee also: man helio");
  Options options;
  CLI::App& run = addRun(app, options);
  addCommonOptions(
      *app.add_subcommand("info",
                          "Show what `helio run` would use, and check that each loader picks it"),
      options);

  // The program's own words never go through the parser, which would reinterpret some.
  char** dashes = std::find(words + 1, words + count, std::string_view("--"));
  if (count == 1) {
    std::fputs(app.help().c_str(), stderr);
    return kOwnFailure;
  }
  if (const std::string first = words[1];
      !first.starts_with('-') && first != "run" && first != "info")
    throw Failure("there is no command " + first + "; to run a program, use `helio run -- " +
                  first + '`');
  try {
    app.parse(static_cast<int>(dashes - words), words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kOwnFailure;
  }
  if (!run) {
    const bool rivals = prepare(options, "");
    return probe("info") != 0 || rivals ? EXIT_FAILURE : EXIT_SUCCESS;
  }

  const std::vector<std::string> rest = run.remaining();
  if (!rest.empty() && rest[0].starts_with('-'))
    throw Failure("unknown option " + rest[0] + "; see `helio run --help`");
  char** program = rest.empty() && *dashes ? dashes + 1 : dashes - rest.size();
  if (!*program) throw Failure("name a program, as in `helio run -- glxgears`");
  runProgram(options, program, run.count("--capture") > 0);
}

}  // namespace
}  // namespace helio::cli

int main(int count, char** words) try {
  return helio::cli::dispatch(count, words);
} catch (const std::exception& error) {
  std::fprintf(stderr, "helio: %s\n", error.what());
  return helio::cli::kOwnFailure;
}
