/** The dialog in which an agent's owner names its maintainers, beside what that grants. */
import type { Agent } from "@/api";
import { changeAgent } from "@/entities/agents/actions";
import { useHandles } from "@/entities/members/queries";
import { Dialog } from "@/ui/Dialog";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit } from "@/ui/edit/useEdit";
import { Note } from "@/ui/Note";
import { PeopleChoice } from "./PeopleChoice";
import { useSharingText, useText } from "./strings";

const GRANTS = ["grantsWork", "grantsApprovals", "grantsReading", "grantsDelivery"] as const;

export function MaintainersDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const t = useSharingText();
  const handles = useHandles();
  const edit = useEdit(agent);
  return (
    <Dialog title={t("maintainersTitle", agent)} onClose={onClose}>
      <EditForm
        edit={edit}
        save={({ maintainer_ids }, expected) => changeAgent(agent.id, { maintainer_ids, expected })}
        descriptions={{
          maintainer_ids: [t("maintainers"), handles(agent.maintainer_ids, Infinity)],
        }}
        submit={useText()("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        <div className="flex flex-col gap-2 text-sm text-soft">
          <p>{t("grants")}</p>
          <ul className="list-disc ps-5">
            {GRANTS.map((grant) => (
              <li key={grant}>{t(grant, agent)}</li>
            ))}
          </ul>
          <p>{t("grantsNot")}</p>
        </div>
        <PeopleChoice
          label={t("maintainers")}
          exceptId={agent.owner_id}
          chosen={edit.values.maintainer_ids}
          onChange={(maintainer_ids) => edit.set({ maintainer_ids })}
        />
        {agent.open_to === "owner" && <Note tone="neutral" text={t("notOpen")} />}
      </EditForm>
    </Dialog>
  );
}
