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
      .add_option_function<std::string>("--encoding", take,
                                        "Of files that are not UTF-8, such as gbk or big5")
      ->type_name("NAME");
}

}  // namespace tiaojia::arena
