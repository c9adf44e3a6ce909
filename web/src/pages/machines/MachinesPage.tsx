/** The page that lists one's machines, with their engines, projects and problems. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Laptop } from "lucide-react";
import type { ReactNode } from "react";
import type { Machine } from "@/api";
import { revokeMachine } from "@/entities/machines/actions";
import { EngineRows } from "@/entities/machines/EngineRows";
import { MachineRemedy } from "@/entities/machines/MachineRemedy";
import { useMachines } from "@/entities/machines/queries";
import { projectsQuery } from "@/entities/projects/queries";
import { AddMachine } from "@/features/add-machine/AddMachine";
import { useFormats } from "@/i18n/formats";
import { Status } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Card, Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function MachinesPage() {
  const t = useText();
  const machines = useMachines();
  return (
    <Page title={t("machines")} actions={<AddMachine />}>
      {machines.length === 0 ? (
        <Empty icon={Laptop} title={t("none")} text={t("noneHint")} />
      ) : (
        <div className="flex flex-col gap-4">
          <p className="text-sm text-faint">{t("hint")}</p>
          {machines.map((machine) => (
            <MachineCard key={machine.id} machine={machine} />
          ))}
        </div>
      )}
    </Page>
  );
}

function MachineCard({ machine }: { machine: Machine }) {
  const t = useText();
  const formats = useFormats();
  const projects = useSuspenseQuery(projectsQuery).data.filter(
    ({ machine_id }) => machine_id === machine.id,
  );
  return (
    <Card>
      <MachineHeading machine={machine} />
      <MachineRemedy machine={machine} />
      <dl className="grid gap-x-6 gap-y-1.5 text-sm sm:grid-cols-[auto_1fr] sm:gap-y-4">
        <Fact name={t("engines")}>
          <EngineRows machine={machine} />
        </Fact>
        <Fact name={t("projects")}>
          {formats.list(projects.map(({ name }) => name))}
          <p className="text-faint">
            <TextWithCode text={t("projectHint")} />
          </p>
        </Fact>
      </dl>
    </Card>
  );
}

function MachineHeading({ machine }: { machine: Machine }) {
  const t = useText();
  const state = machine.revoked ? "revoked" : machine.online ? "online" : "offline";
  return (
    <div className="flex h-control items-center gap-2.5">
      <Laptop className="size-5 text-faint" />
      <h2 className="truncate font-semibold">{machine.name}</h2>
      <Status tone={machine.online ? "good" : "neutral"}>{t(state)}</Status>
      {machine.version && (
        <span className="text-xs text-faint max-sm:hidden">Ally {machine.version}</span>
      )}
      {!machine.revoked && (
        <ConfirmButton
          variant="quiet"
          className="ms-auto"
          question={t("revokeQuestion", machine)}
          consequence={t("revokeConsequence")}
          action={() => revokeMachine(machine)}
        >
          {t("revoke")}
        </ConfirmButton>
      )}
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-faint max-sm:not-first:mt-2.5">{name}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </>
  );
}
