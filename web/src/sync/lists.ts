/**
 * Pure functions that reducers use to change a list. Each returns the same list when nothing
 * changes.
 */

interface Identified {
  id: string;
}

export function upsert<Item extends Identified>(list: Item[], item: Item): Item[] {
  const index = list.findIndex(({ id }) => id === item.id);
  return index < 0 ? [...list, item] : list.with(index, item);
}

export function removeById<Item extends Identified>(list: Item[], id: string): Item[] {
  return list.some((item) => item.id === id) ? list.filter((item) => item.id !== id) : list;
}

export function updateEach<Item>(list: Item[], change: (item: Item) => Item): Item[] {
  const changed = list.map(change);
  return changed.some((item, index) => item !== list[index]) ? changed : list;
}
