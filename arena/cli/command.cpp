#include "arena/cli/command.hpp"

#include <CLI/CLI.hpp>

#include "arena/base/decoder.hpp"

namespace tiaojia::arena {

void declare_encoding(Command& command) {
  const auto take = [&command](const std::string& name) {
    check_encoding(name);
    command.encoding = name;
  };
  command.flags
      .add_option_function<std::string>(
          "--encoding", take, "The encoding of input files that are not UTF-8, such as gbk or big5")
      ->type_name("NAME");
}

std::shared_ptr<std::string> declare_name(Command& command, const std::string& flag,
                                          const std::string& help, bool required) {
  auto name = std::make_shared<std::string>();
  command.flags.add_option(flag, *name, help)->type_name("NAME")->required(required);
  return name;
}

}  // namespace tiaojia::arena
