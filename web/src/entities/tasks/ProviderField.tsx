/** Chooses the kind of workdir in which a task's runs work. */
import type { ComponentProps } from "react";
import type { Provider } from "@/api";
import { SelectField } from "@/ui/fields";
import { useProviderText } from "./strings";

const PROVIDERS: Provider[] = ["worktree", "local", "sealed"];

interface Props extends Pick<ComponentProps<"select">, "name" | "value" | "onChange"> {
  /** Whether the empty choice means the parent task's kind. */
  inherits?: boolean;
}

export function ProviderField({ inherits, ...select }: Props) {
  const t = useProviderText();
  return (
    <SelectField
      label={t("label")}
      options={[
        ["", t(inherits ? "inherited" : "usual")],
        ...PROVIDERS.map((each) => [each, t(each)] as const),
      ]}
      {...select}
    />
  );
}

export function asProvider(value: string): Provider | null {
  return PROVIDERS.find((provider) => provider === value) ?? null;
}
