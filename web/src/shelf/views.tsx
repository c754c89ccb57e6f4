import { Action, Icon } from "../shell/controls";
import { history } from "../work/history";
import { begin, isBusy } from "../work/tasks";
import { cards, remove, reopen } from "./shelf";

export function Shelf() {
  if (cards.value.length === 0) return null;
  return (
    <section class="shelf" aria-label="Your mazes">
      <h3>Your mazes</h3>
      <ul>
        {cards.value.map((card) => (
          <li key={card.id}>
            <Action
              aria-current={card.id === history.value.id}
              onClick={() => begin({ doing: "Opening", place: "keep" }, () => reopen(card.id))}
            >
              <img src={card.thumbnail} alt="" />
              {card.title}
            </Action>
            <Icon
              name="close"
              label={`Remove ${card.title}`}
              disabled={isBusy.value}
              onClick={() => remove(card)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
