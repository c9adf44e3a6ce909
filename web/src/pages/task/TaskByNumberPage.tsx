/** Redirects a reference such as `#general/7` to that task. */
import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { linkToTask } from "@/entities/tasks/links";
import { MissingTask } from "@/entities/tasks/MissingTask";
import { taskByNumberQuery } from "@/entities/tasks/queries";
import { caseFold } from "@/i18n/caseFold";
import { Redirect } from "@/ui/Redirect";
import { Loading } from "@/ui/states";

export function TaskByNumberPage() {
  const { board, number } = useParams({ from: "/workspace/task/$board/$number" });
  const home = useConversations().find(({ name }) => caseFold(name) === caseFold(board));
  const { data, error, refetch, isLoading } = useQuery({
    ...taskByNumberQuery(home?.id ?? "", Number(number), useMe().id),
    enabled: home !== undefined && /^[1-9]\d{0,8}$/.test(number),
  });
  if (data?.[0]) return <Redirect link={linkToTask(data[0].id)} />;
  return isLoading ? <Loading /> : <MissingTask error={error} retry={refetch} />;
}
