#pragma once

#include <odeon/game.h>

namespace odeon {

// The built-in games, and these small ones, which exercise what those do not. Defaults are in
// brackets. With its defaults each is short and free of faults. coffee_shop, caves and artillery
// have samplers.
//
// coffee_shop: the first answer takes the step, and seats may decline. `order <drink> <size>`
//   creates a cup; the sizes on offer depend on the drink and on the customer's secret coins.
//   `drink <cup>` destroys one. `browse` is always legal. Has declared, public and private
//   metadata. Settings: seats 2 to 4 [2]; minutes [12], the number of steps.
//
// caves: two explorers act at once, with fog over gems and terrain. It awaits a world at the start
//   and after each cave. `walk <way>`, `take <gem>`, `drop` (creates a gem) and `wait` (the
//   default). Settings: caves [2]; turns [6] in each.
//
// scramble: four seats act at once, 0 and 2 against 1 and 3. `guard <pile>` has priority over
//   `grab <pile>`, which gets move_failed where the pile was guarded or emptied first; `rest` is
//   the default. Seat 0 goes first in round 1, seat 1 in round 2. Loot is seen by the team alone.
//   Setting: rounds [4].
//
// smuggler: seat 0 plays `sneak <way>` (left or right) up to three times, of which seat 1 and the
//   public see nothing, and then `hide`. Seat 1 then plays `search <cove>`, 1 to 5. Setting:
//   rounds [3].
//
// artillery: two seats take turns for four steps, among 100,000 move indexes. `aim <x> <y>` has
//   independent choices from 0 to 299. In `bracket <near> <far>`, from 1 to 100, far lies 1 to 10
//   beyond near.
//
// lander: one seat, with its own notation: "B0" to "B2" in quarters ("B0.25") for
//   `burn <thrust>`, and "X" for `cut`, the default. Height and speed are reals, fuel is wide, and
//   it keeps an index. Settings: body, moon or mars [moon]; craft, any text [probe].
//
// endless: all seats play `tick <beat>`, 0 or 1, at once until the step limit truncates the game.
//   Settings: seats 1 to 1,024 [1]; steps [20], the limit; win_at [0], the step in which seat 0
//   wins, or 0 for never.
//
// faulty: two seats take turns to `play`, twice each; a world is awaited after the second move.
//   The setting fault [none] says where it throws "the rules are broken": start; impact, in the
//   second move; constraint or audience, after the first move; or world, in making it.
Catalogue TestGames();

}  // namespace odeon
