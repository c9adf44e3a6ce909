/** Shows lines about ally.toml, grouped by setting, with what each setting means. */
import { Code } from "@/ui/Code";
import { Note } from "@/ui/Note";
import { revealHidden } from "@/ui/revealHidden";
import { useMeaningText } from "./strings";

const LIFT_THE_SANDBOX = ["confine", "sandbox", "unconfined"];

/** Shows `lines`. The first word of each is the name of its setting. */
export function SettingLines({ lines }: { lines: string[] }) {
  const t = useMeaningText();
  const nameOf = (line: string) => line.split(" ", 1).join();
  return [...new Set(lines.map(nameOf))].map((name) => {
    const key = name.replace(".", "_");
    const meaning = useMeaningText.has(key) ? t(key) : "";
    const code = lines.filter((line) => nameOf(line) === name).join("\n");
    return (
      <div key={name} className="flex flex-col gap-1.5">
        {LIFT_THE_SANDBOX.includes(name) ? (
          <Note tone="warn" text={meaning} />
        ) : (
          <p className="text-sm empty:hidden">{meaning}</p>
        )}
        <Code code={revealHidden(code)} wrap />
      </div>
    );
  });
}
