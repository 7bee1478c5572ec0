#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/event_edits.hpp"

namespace tiaojia::arena {

void define_join_command(Command& command) {
  command.summary = "Count two players, or two versions of a game, as one";
  command.example =
      "tiaojia-arena join -player 'bot#2' -to bot\n"
      "tiaojia-arena join -variant 'connect4#2' -to connect4";
  const auto player = declare_name(command, "--player", "The player to count as another", false);
  const auto variant = declare_name(command, "--variant", "The game to count as another", false);
  const auto target = declare_name(command, "--to", "The player or game to count it as", false);
  const auto undo = std::make_shared<bool>(false);
  command.flags.add_flag("--undo", *undo, "Count them separately again");
  command.run = [&command, player, variant, target, undo] {
    require(player->empty() != variant->empty(), "give either -player or -variant");
    require(*undo || !target->empty(), "give -to, or -undo");
    const std::string& label = player->empty() ? *variant : *player;
    set_joined(command.database, player->empty() ? "variant" : "player", label,
               *undo ? std::nullopt : std::optional(*target));
    print_format("{} now counts as {}.\n", printable(label), *undo ? "itself" : printable(*target));
    return 0;
  };
}

}  // namespace tiaojia::arena
