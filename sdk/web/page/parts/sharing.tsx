import { useState } from "preact/hooks";

/** A link to hand on. Without TLS a browser has no clipboard, so it can also be selected. */
export function Shareable({ label, url }: { label: string; url: string }) {
  const [copied, setCopied] = useState("");
  return (
    <div class="row share">
      <label class="field">
        {label}
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {navigator.clipboard && (
        <button
          type="button"
          onClick={() => navigator.clipboard.writeText(url).then(() => setCopied(url))}
        >
          {copied === url ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

export function saveFile(name: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
