#include "odeon/games/arcade/file/grammar.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "odeon/games/arcade/blueprint.h"

namespace odeon::arcade {
namespace grammar {
namespace {

using Text = std::string_view;
using Type = FieldRule::Type;

constexpr double kBillion = 1e9;

struct UnitTable {
  Unit speed{
      "speed",
      "units a second",
      -kMostSpeed,
      kMostSpeed,
      {{"very slow", 15}, {"slow", 40}, {"moderate", 80}, {"fast", 160}, {"very fast", 320}}};
  Unit acceleration{
      "acceleration",
      "units a second, each second",
      -100'000,
      100'000,
      {{"very weak", 25}, {"weak", 60}, {"moderate", 150}, {"strong", 400}, {"very strong", 1000}}};
  Unit drag{
      "drag",
      "the share of its velocity that an object loses in a second",
      0,
      1000,
      {{"very weak", 0.1}, {"weak", 0.4}, {"moderate", 1}, {"strong", 3}, {"very strong", 8}}};
  Unit turning{
      "turning speed",
      "degrees a second, clockwise",
      -kMostSpeed,
      kMostSpeed,
      {{"very slow", 20}, {"slow", 60}, {"moderate", 120}, {"fast", 240}, {"very fast", 480}}};
  Unit direction{"direction",
                 "degrees clockwise from the right",
                 -kMostValue,
                 kMostValue,
                 {{"right", 0}, {"down", 90}, {"left", 180}, {"up", -90}}};
  Unit size{"size",
            "units",
            0,
            kMostSide,
            {{"tiny", 4}, {"small", 8}, {"moderate", 16}, {"large", 32}, {"huge", 64}}};
  Unit time{"time",
            "seconds",
            0,
            86'400,
            {{"very short", 0.1}, {"short", 0.5}, {"moderate", 1}, {"long", 3}, {"very long", 10}}};
  Unit share{"share", "1 is all", 0, 10, {{"none", 0}, {"half", 0.5}, {"all", 1}}};
  Unit count{"count", "objects", 0, kMostObjects};
  Unit number{"number", "anything else", -kBillion, kBillion};
  Unit condition{"condition", "true unless it is 0", -kBillion, kBillion};
};

const UnitTable& TheUnits() {
  static const UnitTable table;
  return table;
}

FieldRule Line(Text name, int bytes, Text help) {
  return {.name = name, .help = help, .max = static_cast<double>(bytes)};
}
FieldRule Name(Text name, Text help) { return {name, Type::kName, help}; }
FieldRule Flag(Text name, Text help) { return FieldRule{name, Type::kFlag, help}.Or("false"); }
FieldRule Whole(Text name, double min, double max, Text help) {
  return {name, Type::kWhole, help, min, max};
}
FieldRule Number(Text name, double min, double max, Text help) {
  return {name, Type::kNumber, help, min, max};
}
FieldRule Amount(Text name, const Unit& unit, Text help) {
  return {name, Type::kQuantity, help, unit.min, unit.max, &unit};
}
FieldRule Word(Text name, std::vector<Text> words, Text help) {
  return {.name = name, .type = Type::kWord, .help = help, .words = std::move(words)};
}
FieldRule Part(Text name, Text record, Text help) {
  return {.name = name, .type = Type::kRecord, .help = help, .record = record};
}
FieldRule Targets(Text name, Text help) { return Name(name, help).List(kMostKinds); }
FieldRule Changes(Text name, Text help) { return Amount(name, TheUnits().number, help).Map(64); }
FieldRule Comparison() {
  return Word("is", {"<", "<=", "==", "!=", ">=", ">"}, "The comparison.").Or(R"("==")");
}
FieldRule Compared() {
  return Amount("value", TheUnits().number, "What it is compared to.").Required();
}
FieldRule PickOf() {
  return Word("pick", {"closest", "farthest", "random", "all"}, "Which of several targets.")
      .Or(R"("closest")");
}
FieldRule ResetOf(Text help) { return Word("reset", {"never", "level", "life"}, help); }
FieldRule AxisOf(Text help) { return Word("axis", {"both", "x", "y"}, help).Or(R"("both")"); }
FieldRule Cooldown() {
  return Amount("cooldown", TheUnits().time, "The least time from one act to the next.");
}

RecordRule Game() {
  const Unit& condition = TheUnits().condition;
  return {
      "game",
      "The whole file.",
      {Line("$schema", 1000, "For editors."),
       Whole("format", 1, 1, "The version of this format.").Or("1"),
       Name("name", "The game's name.").Required(),
       Line("summary", 300, "One line for the catalogue.").Or(R"("An arcade game.")"),
       Whole("seats", 1, 16, "How many play.").Or("1"),
       Part("arena", "arena", "Where it is played.").Or("{}"),
       Part("world", "world", "A grid, whose size the arena then takes."),
       Part("rates", "rates", "How often things happen.").Or("{}"),
       Word("advance", {"always", "on_input"},
            "With `on_input`, time passes only in steps in which a seat does more than `hold`.")
           .Or(R"("always")"),
       Whole("time_limit", 1, 86'400, "The seconds' worth of steps after which it is truncated.")
           .Or("300"),
       Whole("cell_size", 0, kMostSide,
             "Of the index that finds collisions and targets: a grid if it is about an object's "
             "size, and zones if it is larger. 0 tests all pairs. It changes speed alone.")
           .Or("32"),
       Whole("lives", 1, 1000, "Gives each seat the counter `lives`. A seat with none has lost."),
       Part("counters", "counter", "Whole numbers.").Map(32),
       Part("meters", "meter", "Numbers with fractions, shown as bars.").Map(16),
       Amount("next_level", condition, "When `level` goes up by one."),
       Amount("win", condition, "When a seat has won, which ends the game."),
       Amount("lose", condition, "When a seat has lost."),
       Word("returns", {"score", "outcome"},
            "A seat's return: its score, or 1 for a win and -1 for a loss. `score` for one "
            "seat, and `outcome` for more, unless it is given."),
       Part("sounds", "sound", "What effects can play.").Map(64),
       Part("objects", "object", "Later ones are drawn over earlier ones.")
           .List(kMostKinds)
           .Required()}};
}

RecordRule Object() {
  const UnitTable& unit = TheUnits();
  return {
      "object",
      "A kind of object, and those of it that are there from the start.",
      {Name("name", "It also serves as a tag.").Required(),
       Name("tags", "Groups that it belongs to.").List(16),
       Word("role", {"active", "decorative", "interface"},
            "Only active objects collide, are targets and are counted. The others are drawn "
            "behind and in front.")
           .Or(R"("active")"),
       Word("shape", {"box", "circle", "triangle", "point"},
            "A circle's diameter is its width. A triangle points along its angle.")
           .Or(R"("box")"),
       Word("collision", {"discrete", "continuous", "continuous_dynamic"},
            "Whether it is tested only where it arrives, on its whole way against what stands "
            "still, or on its whole way against everything.")
           .Or(R"("continuous")"),
       Whole("count", 0, kMostObjects, "How many are placed: 1, or 0 if something creates it."),
       Whole("columns", 1, kMostObjects,
             "Lays them out in rows, of which `x` and `y` are the first's."),
       Number("gap", 0, kMostSide, "Between those rows and columns.").Or("0"),
       Line("at", 16, "Places one on each of the world's cells that has one of these marks."),
       Word("walks", {"no", "steer", "roam"},
            "Moves from cell to cell of the world. `steer` turns where it wants to and can; `roam` "
            "never stops, and turns back only in a dead end.")
           .Or(R"("no")"),
       Whole("max", 1, kMostObjects,
             "The most that can be alive: as many as are placed, and 100 more if something creates "
             "it."),
       ResetOf("When all of them are removed and placed anew: `life` also means each level.")
           .Or(R"("level")"),
       Amount("variables", unit.number, "Its own numbers, and their first values.")
           .Map(kMostVariables),
       Amount("seat", unit.number, "Whose input and counters it uses: its creator's, or 0."),
       Amount("size", unit.size, "Its width and height.").Or("8"),
       Amount("width", unit.size, "In place of the size."),
       Amount("height", unit.size, "In place of the size."),
       Amount("x", unit.number, "Of its centre, from the left: its creator's, or the middle."),
       Amount("y", unit.number, "The same, from the top."),
       Amount("angle", unit.direction, "The way it faces."),
       Amount("vx", unit.speed, "Its velocity to the right."),
       Amount("vy", unit.speed, "Its velocity downwards."),
       Amount("speed", unit.speed, "Its velocity's size. One at rest sets off along its angle."),
       Amount("heading", unit.direction, "Its velocity's direction."),
       Part("look", "look", "For renderers.").Or("{}"),
       Part("components", "component", "What it does, in this order.").List(32)}};
}

std::vector<FieldRule> Moving(std::vector<FieldRule> fields) {
  const UnitTable& unit = TheUnits();
  fields.insert(
      fields.end(),
      {Amount("speed", unit.speed,
              "Moves it that way while active, on top of its velocity. `moderate` if nothing else "
              "moves or slows it."),
       Amount("acceleration", unit.acceleration, "Adds to its velocity, which stays."),
       Amount("drag", unit.drag, "Slows its velocity."),
       Amount("max_speed", unit.speed, "Clamps its velocity."),
       Amount("amplitude", unit.size, "Swings it this far to each side along that way, as a sine."),
       Amount("period", unit.time, "Of that swing.").Or("2"), AxisOf("Leaves out the other axis."),
       Flag("clamp", "Keeps it inside the arena.")});
  return fields;
}

// In the order of Component::Type.
RecordRule Components() {
  const UnitTable& unit = TheUnits();
  return {
      "component",
      "One behaviour of an object.",
      {Name("name", "Lets the object's activators read `NAME.active` and its parameters."),
       Part("when", "activator", "It is active while any of these is, or always without one.")
           .List(16),
       Part("effects", "effect",
            "These follow each act, bounce or wrap, or the start of a movement.")
           .List(16)},
      {},
      {{"Movement", "Moves in a direction.",
        Moving({Amount("direction", unit.direction, "Or `keys`, for that of the seat's arrow keys.")
                    .Or(R"("right")")})},
       {"ForwardMovement", "Moves the way that the object faces.", Moving({})},
       {"MoveTowards", "Moves to the closest target, or away with a negative speed.",
        Moving({Targets("target", "Objects, tags or `pointer`.").Required()})},
       {"Rotate",
        "Turns the object.",
        {Amount("speed", unit.turning, "How fast.").Or(R"("moderate")"),
         Targets("target", "Turns to face the closest of these.")}},
       {"Bounce",
        "Reflects its velocity off what it meets, and its angle if it moves forward. A `Movement` "
        "that is always active gives such an object its speed once, as velocity.",
        {Targets("off", "Objects, tags, edges or `walls`.").Or(R"("edges")"),
         Amount("restitution", unit.share, "How much speed it keeps. With 0 it slides.").Or("1")}},
       {"EdgeWrap",
        "Brings an object that leaves the arena in at the opposite edge.",
        {AxisOf("Along which.")}},
       {"Lifetime",
        "Destroys the object a while after this is first active.",
        {Amount("time", unit.time, "How long.").Or(R"("long")")}},
       {"CreateOnTrigger",
        "Creates objects in each cycle in which it is active.",
        {Name("object", "What it creates.").Required(),
         Amount("count", unit.count, "How many.").Or("1"),
         Targets("at", "Where, unless the new one has a place of its own.").Or(R"("self")"),
         PickOf(), Changes("set", "Properties in place of the new one's own."), Cooldown()}},
       {"DestroyOnTrigger",
        "Destroys its target at the end of the cycle.",
        {Targets("target", "What.").Or(R"("self")"), PickOf(), Cooldown()}},
       {"ModifyGameObjectProperty",
        "Changes properties and variables in each cycle in which it is active. All the values are "
        "worked out first.",
        {Targets("target", "Whose.").Or(R"("self")"), PickOf(), Changes("set", "New values."),
         Changes("add", "Added after that."), Changes("multiply", "Applied last."), Cooldown()}}}};
}

RecordRule Activators() {
  const UnitTable& unit = TheUnits();
  return {
      "activator",
      "When a component is active. A bare text is a condition.",
      {Word("mode", {"while", "start"},
            "Whether it counts all the time, or only as it becomes true. `start` for a collision "
            "that creates, destroys or modifies, where each new object counts; otherwise `while`."),
       Amount("duration", unit.time, "How long it then lasts.")},
      "if",
      {{"condition", "A formula holds.", {Amount("if", unit.condition, "The formula.").Required()}},
       {"collision",
        "The object touches something. The closest is `other`.",
        {Targets("with", "Objects, tags, edges or `walls`.").Required()}},
       {"distance",
        "A target's centre is near the object's. The closest is `other`.",
        {Targets("to", "Objects, tags or `pointer`.").Required(),
         Amount("within", unit.size, "How near.").Or(R"("large")")}},
       {"input",
        "The object's seat holds a key.",
        {Word("key", {kKeyNames.begin(), kKeyNames.end()}, "Any of these.").List(8).Required()}},
       {"timer",
        "A time has passed since the object was made. A range is drawn anew each time.",
        {Amount("after", unit.time, "Once."), Amount("every", unit.time, "Again and again.")}},
       {"counter",
        "A counter has a value.",
        {Name("counter", "Which.").Required(), Comparison(), Compared()}},
       {"meter",
        "A meter has a value.",
        {Name("meter", "Which.").Required(), Comparison(), Compared()}},
       {"property",
        "A property or variable of an object, or a parameter of a component, has a value.",
        {Name("property", "Which.").Required(),
         Name("of", "An object, a tag, `other`, or the name of one of its own components.")
             .Or(R"("self")"),
         Comparison(), Compared()}},
       {"conjunction",
        "All of several hold. Later ones can read the `other` of earlier ones.",
        {Part("of", "activator", "The activators.").List(16).Required()}},
       {"rule",
        "There are objects for its variables, each a different one, that satisfy the queries. Of "
        "several answers it takes the highest score, and then the closest first variable. The "
        "variables then serve as targets, and the first is also `other`.",
        {Part("match", "query", "The queries.").List(16).Required(),
         Amount("at_least", unit.number, "The least score that counts.")}}}};
}

RecordRule Queries() {
  return {"query",
          "A part of a rule.",
          {Name("object", "`self`, or a variable: any name of your own.").Or(R"("self")"),
           Flag("not", "Turns the answer round."),
           Amount("score", TheUnits().number,
                  "With this it need not hold, and adds to the rule's score where it does.")},
          {},
          {{"HasTag", "The object has a tag.", {Targets("tag", "Any of these.").Required()}},
           {"HasComponent",
            "The object has a component.",
            {Name("component", "A component's type or name.").Required()}},
           {"Colliding",
            "Two objects have touched in this cycle.",
            {Name("with", "`self`, or a variable.").Required()}},
           {"GameObjectPropertyCheck",
            "A property or variable has a value.",
            {Name("property", "Which.").Required(), Comparison(), Compared()}}}};
}

std::vector<RecordRule> MakeRules() {
  const UnitTable& unit = TheUnits();
  const Text reset = "When it goes back to its start: `life` also means each level.";
  return {
      Game(),
      {"arena",
       "x grows to the right, and y downwards.",
       {Whole("width", 8, kMostSide, "In units.").Or("320"),
        Whole("height", 8, kMostSide, "In units.").Or("240"),
        Line("color", 16, "The background.").Or(R"("black")")}},
      {"world",
       "A grid of walls and floor.",
       {Whole("cell", 1, 256, "A cell's side, in units.").Or("16"),
        Line("rows", 256, "`#` is a wall. Any other character is floor, and a mark for `at`.")
            .List(256)
            .Required(),
        Line("color", 16, "Of the walls.").Or(R"("blue")")}},
      {"rates",
       "In a second. Each is a multiple of the one before, and the same unless it is given.",
       {Whole("frames", 1, 240, "Steps of the match: each takes input and gives a view.").Or("60"),
        Whole("cycles", 1, 960, "Runs of the components."),
        Whole("physics", 1, 3840, "Steps of movement and collision.")}},
      {"counter",
       "A bare number is its start. `score`, for each seat, and `level` are always there.",
       {Whole("start", -kBillion, kBillion, "Its first value.").Or("0"),
        Whole("min", -kBillion, kBillion, "It stops here.").Or("-1000000000"),
        Whole("max", -kBillion, kBillion, "It stops here.").Or("1000000000"),
        Flag("per_seat", "Each seat has its own."), ResetOf(reset).Or(R"("never")")},
       "start"},
      {"meter",
       "A bare number is its start.",
       {Number("start", -kMostValue, kMostValue, "Its first value.").Or("0"),
        Number("min", -kMostValue, kMostValue, "It stops here.").Or("0"),
        Number("max", -kMostValue, kMostValue, "It stops here.").Or("100"),
        Number("rate", -kMostValue, kMostValue, "Added to it each second.").Or("0"),
        Flag("per_seat", "Each seat has its own."), ResetOf(reset).Or(R"("never")")},
       "start"},
      {"sound",
       "A tone. A bare number is its pitch.",
       {Word("wave", {"square", "sine", "triangle", "sawtooth", "noise"}, "Its timbre.")
            .Or(R"("square")"),
        Whole("pitch", 20, 20'000, "In hertz.").Or("440"),
        Whole("to", 20, 20'000, "The pitch that it slides to."),
        Number("time", 0.01, 10, "In seconds.").Or("0.1")},
       "pitch"},
      Object(),
      {"look",
       "It never changes play. A bare text is its color.",
       {Line("color", 16, "A name such as `red`, or `#rrggbb`.").List(16).Or(R"("white")"),
        Name("color_by", "The variable, or `seat`, that picks among several colors, from 0."),
        Line("glyph", 16, "For terminals: an ASCII character, or one for each frame."),
        Line("frames", 1100, "Pictures that it cycles through: rows of `#` and `.`, parted by `/`.")
            .List(16),
        Number("frame_time", 0.01, 3600, "The seconds that a frame shows.").Or("0.25"),
        Name("show", "A variable, counter or meter that is written on it."),
        Flag("hidden", "It is not drawn.")},
       "color"},
      Components(),
      Activators(),
      Queries(),
      {"effect",
       "A change to the game.",
       {Changes("set", "New values of counters and meters."), Changes("add", "Added after that."),
        Amount("seat", unit.number, "Whose, in place of the object's seat."),
        Name("spawn", "An object to create where this one is."),
        Amount("count", unit.count, "How many.").Or("1"),
        Name("sound", "One of the game's sounds.")}}};
}

}  // namespace
}  // namespace grammar

const std::vector<RecordRule>& RecordRules() {
  static const std::vector<RecordRule> rules = grammar::MakeRules();
  return rules;
}

const RecordRule& RecordRuleOf(std::string_view name) {
  return *std::ranges::find(RecordRules(), name, &RecordRule::name);
}

const std::vector<const Unit*>& Units() {
  const grammar::UnitTable& unit = grammar::TheUnits();
  static const std::vector<const Unit*> all = {
      &unit.speed, &unit.acceleration, &unit.drag,  &unit.turning, &unit.direction, &unit.size,
      &unit.time,  &unit.share,        &unit.count, &unit.number,  &unit.condition};
  return all;
}

std::string Folded(std::string_view word) {
  std::string folded = absl::AsciiStrToLower(std::string(word));
  std::erase_if(folded, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return folded;
}

}  // namespace odeon::arcade
