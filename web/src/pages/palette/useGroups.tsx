/** Gathers the palette's choices for what was typed, in groups. */
import { useNavigate } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { useActionChoices } from "./actionChoices";
import { filterGroups, type Group } from "./match";
import {
  useConversationChoices,
  useInnerPageChoices,
  useMemberChoices,
  usePageChoices,
  useTaskChoices,
} from "./navigationChoices";
import { useText } from "./strings";

const RECENT = 5;

export function useGroups(typed: string): Group[] {
  const t = useText();
  const navigate = useNavigate();
  const words = typed.trim();
  const conversations = useConversationChoices();
  const members = useMemberChoices();
  const tasks = useTaskChoices(words);
  const pages = usePageChoices();
  const innerPages = useInnerPageChoices(words !== "");
  const actions = { title: t("actions"), choices: useActionChoices() };
  if (!words) {
    const recent = { title: t("conversations"), choices: conversations.slice(0, RECENT) };
    return filterGroups([recent, { title: t("pages"), choices: pages }, actions], "");
  }
  const search = {
    id: "search",
    leading: <Search />,
    label: t("search", { words }),
    run: () => navigate({ to: "/search", search: { q: words } }),
  };
  const groups = [
    { title: t("conversations"), choices: conversations },
    { title: t("members"), choices: members },
    { title: t("pages"), choices: [...pages, ...innerPages] },
    actions,
    { title: t("tasks"), choices: tasks },
  ];
  return [...filterGroups(groups, words), { title: t("messages"), choices: [search] }];
}
