/** Shows a command, a link or a token on one line, with a copy button. */
import { CopyButton } from "./CopyButton";

export function CopyLine({ text }: { text: string }) {
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-sunken p-0.5 ps-3">
      <pre className="min-w-0 grow self-center py-1.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap select-all">
        <code>{text}</code>
      </pre>
      <CopyButton text={text} />
    </div>
  );
}
