/** A few emoji to react with. */
import type { Message } from "@/api";
import { Menu, MenuCell } from "@/ui/Menu";
import type { Opening } from "@/ui/MenuButton";
import { useToggleReaction } from "./Reactions";

const EMOJI = "👍 👎 ✅ ❌ 👀 🎉 ❤️ 😄 😂 🤔 😮 😢 🙏 👏 🙌 👌 💪 💯 🚀 🔥 💡 🐛 ⚠️ ❓".split(" ");

export default function ReactionPicker({ message, ...opening }: Opening & { message: Message }) {
  const toggle = useToggleReaction(message);
  return (
    <Menu grid {...opening}>
      {EMOJI.map((emoji) => (
        <MenuCell key={emoji} onSelect={() => toggle(emoji)}>
          {emoji}
        </MenuCell>
      ))}
    </Menu>
  );
}
