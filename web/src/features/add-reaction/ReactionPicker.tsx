/** A menu of emoji to react with. */
import type { Message } from "@/api";
import { Menu, MenuCell } from "@/ui/Menu";
import type { OpenMenuProps } from "@/ui/MenuButton";
import { useToggleReaction } from "./Reactions";

const EMOJI = "👍 👎 ✅ ❌ 👀 🎉 ❤️ 😄 😂 🤔 😮 😢 🙏 👏 🙌 👌 💪 💯 🚀 🔥 💡 🐛 ⚠️ ❓".split(" ");

export default function ReactionPicker({
  message,
  ...menuProps
}: OpenMenuProps & { message: Message }) {
  const toggle = useToggleReaction(message);
  return (
    <Menu grid {...menuProps}>
      {EMOJI.map((emoji) => (
        <MenuCell key={emoji} onSelect={() => toggle(emoji)}>
          {emoji}
        </MenuCell>
      ))}
    </Menu>
  );
}
