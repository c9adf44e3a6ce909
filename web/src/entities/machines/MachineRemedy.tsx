/** Says what a machine lacks before it can run an agent, with the command that fixes it. */
import type { Machine } from "@/api";
import { CopyLine } from "@/ui/CopyLine";
import { ENGINE_NAMES, ENGINES, LOGIN_COMMANDS } from "./engines";
import { useText } from "./strings";

export function MachineRemedy({ machine }: { machine: Machine }) {
  const t = useText();
  if (machine.revoked) return <Remedy text={t("revokedHint")} />;
  if (!machine.online) return <Remedy text={t("offlineHint")} command="ally daemon" />;
  if (machine.engines.length === 0)
    return (
      <div className="flex flex-col gap-1.5">
        <Remedy text={t("noEngine")} />
        {ENGINES.filter((engine) => engine !== "acp").map((engine) => (
          <CopyLine key={engine} text={`ally engine install ${engine}`} />
        ))}
      </div>
    );
  return machine.engines
    .filter(({ logged_in }) => logged_in === false)
    .map(({ engine }) => (
      <Remedy
        key={engine}
        text={t("logIn", { engine: ENGINE_NAMES[engine] })}
        command={LOGIN_COMMANDS[engine]}
      />
    ));
}

function Remedy({ text, command }: { text: string; command?: string }) {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-sm text-soft">{text}</p>
      {command && <CopyLine text={command} />}
    </div>
  );
}
