#include "arena/cli/run_flags.hpp"

#include <CLI/CLI.hpp>
#include <memory>

namespace tiaojia::arena {

std::function<std::vector<Directive>()> declare_run_flags(
    Command& command, const std::function<bool(const Flag&)>& wanted) {
  const auto uses = std::make_shared<std::vector<Directive>>();
  for (const Flag& flag : run_flags()) {
    if (flag.group == Flag::Group::file || !wanted(flag)) continue;
    const auto note_use = [uses, name = flag.name](Words words) {
      // CLI11 gives a flag without a value one empty word.
      std::erase(words, "");
      // Its newer versions put a separator after "{}".
      if (words == Words{"{}", "%%"}) words.pop_back();
      uses->push_back({name, std::move(words)});
      return true;
    };
    CLI::Option* option = command.flags.add_option("--" + flag.name, note_use, flag.help);
    const bool needs_value = flag.needs_value();
    const bool many = flag.takes != Flag::Takes::nothing && flag.takes != Flag::Takes::one_word;
    const int most = many ? CLI::detail::expected_max_vector_size : needs_value ? 1 : 0;
    option->expected(needs_value ? 1 : 0, most)->allow_extra_args(many);
    option->type_name(flag.placeholder)->trigger_on_parse();
    if (flag.group == Flag::Group::foreign) option->group("");
  }
  return [uses] { return *uses; };
}

}  // namespace tiaojia::arena
