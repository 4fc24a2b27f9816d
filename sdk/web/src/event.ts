import { Domain_Type } from "./gen/odeon/v1/game_pb.js";
import type { Event } from "./gen/odeon/v1/view_pb.js";
import type { Schema, Value } from "./schema.js";

/** Something that the rules reported. A pooled being goes by its id, as in "#7". */
export interface GameEvent {
  name: string;
  fields: Record<string, Value>;
}

export function readEvent(schema: Schema, { type, values }: Event): GameEvent {
  const { name = "", fields = [] } = schema.game.events[type] ?? {};
  const entries = fields.map(({ name, domain }, index) => {
    const value = values[index] ?? 0;
    const pooled = domain?.type === Domain_Type.LINK && schema.game.kinds[domain.kind]?.pooled;
    return [name, pooled && value !== 0 ? `#${value}` : schema.meaning(domain, value)];
  });
  return { name, fields: Object.fromEntries(entries) };
}
