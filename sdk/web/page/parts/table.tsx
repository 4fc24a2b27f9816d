import type { ComponentChildren } from "preact";

interface TableProps {
  label: string;
  heads: ComponentChildren[];
  children: ComponentChildren;
}

/** It scrolls sideways where the screen is narrow. */
export function Table({ label, heads, children }: TableProps) {
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {heads.map((head, at) => (
              <th key={at} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
