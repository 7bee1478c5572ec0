// The rules in words, as `query rules` gives them.
#include "engine/rules/rules_text.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/engine/frontend/talk.hpp"

namespace tiaojia::test {
namespace {

std::string rules_with(const std::string& keys) {
  return describe_rules(parse_definition("name = 'own'\nbase = 'wulu'\n" + keys, "own.toml"));
}

struct SwitchInWords {
  std::string keys;
  std::string gained;
  std::string lost;
};

const std::vector<SwitchInWords> switches_in_words{
    {"move = 'step'", "to an adjacent empty point", "slide"},
    {"captures = []", "Nothing is ever captured", "pattern"},
    {"captures = ['flank', 'push']", "A push is two of your pieces", "carry"},
    {"captures = ['carry', 'push']", "A push is two of your pieces", "flank"},
    {"captured = 'remove'", "is removed from the board", "becomes yours"},
    {"clear = 'ends'", "directly before or directly after", ""},
    {"clear = 'line'", "anywhere else on its line", ""},
    {"chain = true", "until a wave captures nothing", "captures nothing more"},
    {"carry_last_two = false", "has exactly two pieces", ""},
    {"spare_last = true", "If a move would capture all", "as soon as you have no piece"},
    {"spare_last = true", "add its point as a third", ""},
    {"spare_last = true\nchain = true", "If a wave would capture all", ""},
    {"traps = 'a1 c3 e5'", "is not on a1, c3 or e5, you must pass", "You may not pass."},
    {"traps = 'c3'", "Write a pass as 0000", ""},
    {"extra_turn = true", "it is your turn again", ""},
    {"leap_from = 'c3'\nleap_line = 'a1 a2'",
     "on c3, it may instead leap over anything to a1 or a2", ""},
    {"guarded = 'b2'", "may end on b2 only if", ""},
    {"first_move_block = false", "would at once win or lose", ""},
    {"ply_limit = 77", "the move count reaches 77.", "600"},
    {"start = '4o/5/5/5/xx3 o 7'",
     "x has 2 pieces on a1 and b1. o has 1 piece on e5. The move count is 7, and o is to move.",
     ""}};

TEST(RulesText, EachSwitchChangesItsSentence) {
  const std::string plain = rules_with("");
  for (const auto& [keys, gained, lost] : switches_in_words) {
    const std::string changed = rules_with(keys);
    EXPECT_THAT(changed, HasSubstr(gained)) << keys;
    EXPECT_THAT(plain, Not(HasSubstr(gained))) << keys;
    if (lost.empty()) continue;
    EXPECT_THAT(changed, Not(HasSubstr(lost))) << keys;
    EXPECT_THAT(plain, HasSubstr(lost)) << keys;
  }
}

// A switch that is added later fails here until it has words.
TEST(RulesText, NoSwitchIsLeftOut) {
  const auto switches = nlohmann::json::parse(rules_signature(builtin_definition("wulu")));
  for (const auto& item : switches.items()) {
    if (item.key() == "lines") continue;
    EXPECT_THAT(switches_in_words,
                Contains(testing::Field(&SwitchInWords::keys, HasSubstr(item.key() + " = "))));
  }
}

TEST(RulesText, SwitchesWithNoEffectAreNotMentioned) {
  EXPECT_EQ(rules_with("captures = []\nchain = true\nspare_last = true\nextra_turn = true\n"
                       "clear = 'line'\ncarry_last_two = false"),
            rules_with("captures = []"));
  EXPECT_EQ(rules_with("captures = ['flank']\ncarry_last_two = false"),
            rules_with("captures = ['flank']"));
}

TEST(RulesText, ListsEveryLineAndNoOther) {
  for (const std::string& name : builtin_names()) {
    const Definition variant = builtin_definition(name);
    const std::string text = describe_rules(variant);
    for (const Line& line : variant.board.lines()) {
      EXPECT_THAT(text, HasSubstr("(" + variant.board.name(line) + ")")) << name;
    }
    EXPECT_EQ(std::ranges::count(text, '('), std::ssize(variant.board.lines())) << name;
  }
}

TEST(RulesText, TheSmallestVariantHasThemToo) {
  EXPECT_THAT(rules_with("lines = ['b1 a1']\nstart = 'x1 x'\ncaptures = []"),
              AllOf(HasSubstr("o has no piece."), HasSubstr("from b1 to a1 is b1a1."),
                    HasSubstr("as soon as you have no piece")));
}

TEST(RulesText, TheQueryGivesThemOnOneLineForTheCurrentVariant) {
  const TempDir folder;
  const std::string file =
      folder.write("own.toml", "name = 'own'\nbase = 'mu-torere'\ntitle = \"two\\nlines\"\n");
  EXPECT_THAT(talk("query rules\nsetoption name VariantFile value " + file + "\nquery RULES\n"),
              ElementsAre(AllOf(StartsWith("response tiaojiaqi is"), HasSubstr("A flank is"),
                                testing::EndsWith("first position.")),
                          AllOf(StartsWith("response own is"), HasSubstr("may end on b2 only"))));
}

}  // namespace
}  // namespace tiaojia::test
