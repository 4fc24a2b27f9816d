#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "odeon/games/arcade/geometry/shape.h"
#include "odeon/games/arcade/quantity.h"

// A game as its file describes it, with every name resolved. file/ makes one and play/ runs it.

namespace odeon::arcade {

inline constexpr int kMostObjects = 10'000;
inline constexpr int kMostSide = 8'192;
inline constexpr int kMostSpeed = 30'000;
inline constexpr int kMostValue = 500'000;
inline constexpr int kMostWork = 2'000'000;

// Where a component's work is remembered between cycles: an element of each object's "memory".
using Slot = int;
inline constexpr Slot kNoSlot = -1;

// A seat's keys, as bits in this order.
inline constexpr std::array kKeyNames = {"left", "right", "up",  "down",
                                         "fire", "jump",  "use", "click"};
inline constexpr uint32_t kLeftKey = 1, kRightKey = 2, kUpKey = 4, kDownKey = 8;

enum class Pick : uint8_t { kClosest, kFarthest, kRandom, kAll };

struct Target {
  Kinds kinds = 0;  // With a binding, what that may be.
  int binding = kNoBinding;
  bool pointer = false;
  Pick pick = Pick::kClosest;

  bool empty() const { return kinds == 0 && binding == kNoBinding && !pointer; }
};

struct Query {
  enum class Type : uint8_t { kIsKind, kColliding, kHolds };

  Type type = Type::kIsKind;
  int binding = kSelf;
  int second = kSelf;
  Kinds kinds = 0;
  Quantity condition;
  bool negated = false;
  Quantity score;  // Empty if the query must hold.
};

// One variable's turn in a join.
struct JoinStep {
  int binding = kSelf;
  Kinds kinds = 0;
  // Its candidates are those that touch this earlier one, if it is set, or else all of the kinds.
  int touching = kNoBinding;
  std::vector<Query> queries;  // Those that can be answered from here on.
};

struct Activator {
  enum class Type : uint8_t { kCollision, kDistance, kInput, kTimer, kCondition, kAll, kRule };

  Type type = Type::kCondition;
  Target target;
  Quantity amount;  // A distance, a time, a condition or a rule's least score.
  uint32_t keys = 0;
  bool repeats = false;
  bool on_start = false;
  // Sensed after physics, for a component that works before it, and so felt a cycle later.
  bool late = false;
  Quantity duration;
  std::vector<Activator> parts;
  std::vector<JoinStep> join;  // The first binds the object itself.
  std::vector<int> binds;
  Slot timer = kNoSlot;
  Slot was_true = kNoSlot;
  // The cycle until which it lasts. Then come its score, and a thing and its id for each of
  // `binds`.
  Slot lasts = kNoSlot;
};

// What is changed, and by or to how much. Lists of these are in the order of `what`.
struct Assignment {
  int what = 0;
  Quantity value;
};

struct Spawn {
  int kind = -1;
  Quantity count;
  std::vector<Assignment> set;
};

struct Effect {
  std::vector<Assignment> set;
  std::vector<Assignment> add;
  Quantity seat;
  Spawn spawn;
  int sound = -1;
};

enum class Axis : uint8_t { kBoth, kX, kY };

struct Component {
  // Up to kEdgeWrap they are steady: they work before physics, for as long as they are active.
  enum class Type : uint8_t {
    kMovement,
    kForwardMovement,
    kMoveTowards,
    kRotate,
    kBounce,
    kEdgeWrap,
    kLifetime,
    kCreate,
    kDestroy,
    kModify
  };
  enum Parameter : uint8_t {
    kDirection,
    kSpeed,
    kAcceleration,
    kDrag,
    kMaxSpeed,
    kAmplitude,
    kPeriod,
    kRestitution,
    kTime,
    kCooldown,
    kParameters
  };

  bool is_steady() const { return type <= Type::kEdgeWrap; }

  Type type = Type::kMovement;
  std::vector<Activator> when;
  std::vector<Effect> effects;
  std::array<Quantity, kParameters> parameters;
  Target target;
  Axis axis = Axis::kBoth;
  bool follows_keys = false;
  bool launches = false;  // Its speed is given once, as the object's velocity.
  bool clamps = false;
  bool has_late = false;
  Spawn spawn;
  std::vector<Assignment> set;
  std::vector<Assignment> add;
  std::vector<Assignment> multiply;
  Slot active = kNoSlot;
  Slot due = kNoSlot;  // The end of a lifetime or of a cooldown.
};

// Each includes those before it.
enum class Reset : uint8_t { kNever, kLevel, kLife };

using Hints = std::vector<std::pair<std::string, std::string>>;

// One entry of "objects", and so a kind of being.
struct Sort {
  enum class Role : uint8_t { kActive, kDecorative, kInterface };
  enum class Collision : uint8_t { kDiscrete, kContinuous, kContinuousDynamic };
  enum class Walk : uint8_t { kNo, kSteer, kRoam };

  std::string name;
  Role role = Role::kActive;
  Form form = Form::kBox;
  Collision collision = Collision::kContinuous;
  Walk walk = Walk::kNo;
  Reset reset = Reset::kLevel;
  int count = 0;
  int columns = 0;
  Fixed gap = 0;
  std::string marks;
  int capacity = 0;
  std::vector<Assignment> start;
  std::vector<Component> components;
  Hints look;

  Properties variables = 0;
  Properties given = 0;    // By `start`.
  Properties changed = 0;  // After birth, other than by physics.
  Properties stored = 0;   // The rest are `constants`.
  std::array<Fixed, kProperties> constants{};
  // Whom it is tested against, and those among them whom it looks for itself.
  Kinds touches = 0;
  Kinds seeks = 0;
  bool moves = false;
  bool is_created = false;
  int slots = 0;
  // For kWidth to kAngle: how much each has changed since collisions were last sensed.
  std::array<Slot, 5> unsensed = {kNoSlot, kNoSlot, kNoSlot, kNoSlot, kNoSlot};
};

struct Counter {
  std::string name;
  bool is_meter = false;
  bool per_seat = false;
  Reset reset = Reset::kNever;
  Fixed start = 0;
  Fixed min = 0;
  Fixed max = 0;
  Fixed rate = 0;
};

struct Blueprint {
  // Indexes into `counters`.
  static constexpr int kScore = 0;
  static constexpr int kLevel = 1;
  static constexpr int kLives = 2;

  std::string name;
  std::string summary;
  int seats = 1;
  int width = 0;
  int height = 0;
  int cell_size = 0;
  int frames = 0;  // These three are in a second.
  int cycles = 0;
  int physics = 0;
  int time_limit = 0;
  bool waits_for_input = false;
  bool returns_score = true;
  bool has_lives = false;
  Quantity next_level;
  Quantity win;
  Quantity lose;

  int tile = 0;  // 0 without a world.
  std::vector<std::string> rows;

  std::vector<Counter> counters;
  std::vector<std::string> variables;
  std::vector<Sort> sorts;
  std::vector<std::string> sounds;
  Hints look;

  uint32_t keys = 0;
  bool points_x = false;
  bool points_y = false;
};

}  // namespace odeon::arcade
