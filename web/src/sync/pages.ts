/** Loads the first few pages of a list as one state, which frames can then change. */
interface Page<Item> {
  items: Item[];
  has_more: boolean;
}

export async function loadPages<Answer extends Page<unknown>>(
  count: number,
  load: (last?: Answer["items"][number]) => Promise<Answer>,
): Promise<Answer> {
  let list = await load();
  for (let loaded = 1; loaded < count && list.has_more; loaded++) {
    const next = await load(list.items.at(-1));
    list = { ...next, items: [...list.items, ...next.items] };
  }
  return list;
}
