#pragma once

#include <array>
#include <optional>
#include <vector>

#include "odeon/games/arcade/geometry/zones.h"
#include "odeon/games/arcade/play/steer.h"

namespace odeon::arcade {

// Moves a cycle's objects and finds what touches. It keeps nothing from one cycle to the next but
// its memory.
class Physics {
 public:
  // Steers and moves every object, and fills in the touches. Bounces and wraps become firings.
  void Run(Play& play);

 private:
  static constexpr int kMostLegs = 4;

  // A straight part of a way, between two times in Contact's units.
  struct Leg {
    Vec from;
    Vec motion;
    int64_t begin = 0;
    int64_t end = Contact::kWholeWay;
  };
  // What can touch or move.
  struct Body {
    Thing thing;
    Shape shape;  // As this step of physics begins.
    Vec motion;   // In this step.
    int mover = -1;
  };
  struct Mover {
    int body = 0;
    Drive drive;
    Vec position;
    Vec arrival;  // From the position, after any bounces.
    std::array<Leg, kMostLegs> legs;
    int leg_count = 0;
    uint32_t fired = 0;
  };
  struct Hit {
    int body = 0;
    int component = 0;
    Contact contact;
  };

  void AddObjects();
  void AddEdges();
  void AddWalls();
  void Step();
  Vec Bounded(const Mover& mover, Vec motion) const;
  Vec OwnMotion(const Mover& mover) const;
  Vec IntendedMotion(const Mover& mover) const;
  bool Rebound(Mover& mover);
  std::optional<Hit> FirstHit(const Mover& mover, const Leg& leg, int last_hit);
  void Deflect(Mover& mover, const Hit& hit);
  void Sense();
  bool Meet(const Body& a, const Body& b) const;
  bool IsSwept(const Body& a, const Body& b) const;
  void Record(const Body& a, const Body& b);
  Shape SensedShape(const Body& body) const;
  void Finish();
  void Wrap(const Mover& mover);

  Play* play_ = nullptr;
  Kinds touched_ = 0;
  std::vector<Body> bodies_;
  std::vector<Mover> movers_;
  std::vector<Bounds> boxes_;
  Zones zones_;
  std::vector<int32_t> found_;
  std::vector<Place> walls_;
};

}  // namespace odeon::arcade
