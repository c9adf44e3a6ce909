/** Lists every engine that Ally knows, with whether a machine has it and what it can do there. */
import { Check, ChevronRight, Minus } from "lucide-react";
import type { Abilities, Engine, EngineStatus, Machine } from "@/api";
import { Badge } from "@/ui/badges";
import { TextWithCode } from "@/ui/TextWithCode";
import { ENGINE_NAMES, ENGINES } from "./engines";
import { useAbilityText, useText } from "./strings";

const ABILITIES = Object.keys(useAbilityText.phrases) as (keyof Abilities)[];

export function EngineRows({ machine }: { machine: Machine }) {
  return (
    <ul className="divide-y rounded-lg border">
      {ENGINES.map((engine) => {
        const status = machine.engines.find((each) => each.engine === engine);
        return <li key={engine}>{status ? <Found {...status} /> : <Missing engine={engine} />}</li>;
      })}
    </ul>
  );
}

function Found({ engine, version, logged_in, abilities }: EngineStatus) {
  const t = useText();
  const abilityText = useAbilityText();
  return (
    <details className="group">
      <summary className="flex h-control items-center gap-2 px-3 py-1 hover:bg-hover">
        <span className="font-medium">
          {ENGINE_NAMES[engine]} {version}
        </span>
        {logged_in !== null && (
          <Badge tone={logged_in ? "good" : "warn"}>
            {t(logged_in ? "loggedIn" : "loggedOut")}
          </Badge>
        )}
        <span className="ms-auto text-xs text-faint max-sm:sr-only">{t("abilities")}</span>
        <ChevronRight className="text-faint transition-transform group-open:rotate-90 max-sm:ms-auto" />
      </summary>
      <ul className="grid gap-x-4 gap-y-1 px-3 pt-1 pb-3 sm:grid-cols-2">
        {ABILITIES.map((ability) => (
          <li key={ability} className="flex items-center gap-2">
            {abilities[ability] ? (
              <Check className="text-good" />
            ) : (
              <Minus className="text-faint" />
            )}
            <span className="sr-only">{t(abilities[ability] ? "can" : "cannot")}</span>
            <span className={abilities[ability] ? undefined : "text-faint"}>
              {abilityText(ability)}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Missing({ engine }: { engine: Engine }) {
  const t = useText();
  return (
    <p className="flex h-control flex-wrap items-center justify-between gap-x-3 px-3 py-1 text-faint">
      {ENGINE_NAMES[engine]}
      <span className="text-xs">
        <TextWithCode text={engine === "acp" ? t("setAcp") : t("install", { engine })} />
      </span>
    </p>
  );
}
