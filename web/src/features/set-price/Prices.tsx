/** Lists the workspace's own prices, which an admin sets. */
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { ModelUsage, Price } from "@/api";
import { useMe } from "@/entities/members/queries";
import { clearPrice, setPrice } from "@/entities/usage/actions";
import { pricesQuery } from "@/entities/usage/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { AS_TYPED, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

const RATES = ["input", "output", "cached", "cache_write"] as const;

export function Prices({ used }: { used: ModelUsage[] }) {
  const t = useText();
  const { admin } = useMe();
  const prices = useQuery(pricesQuery).data ?? [];
  const [edited, setEdited] = useState<Partial<Price>>();
  if (!admin && prices.length === 0) return null;
  const model = used.find(({ cost }) => cost.unpriced_tokens)?.model;
  return (
    <Section
      title={t("prices")}
      text={t("hint")}
      action={admin && <Button onClick={() => setEdited({ model })}>{t("set")}</Button>}
    >
      <Rows>
        {prices.map((price) => (
          <Row key={price.model} title={price.model} detail={t("rates", price)}>
            {admin && (
              <>
                <Button variant="quiet" onClick={() => setEdited(price)}>
                  {t("edit")}
                </Button>
                <ActionButton variant="quiet" action={() => clearPrice(price.model)}>
                  {t("remove")}
                </ActionButton>
              </>
            )}
          </Row>
        ))}
      </Rows>
      {edited && <PriceDialog price={edited} used={used} onClose={() => setEdited(undefined)} />}
    </Section>
  );
}

function PriceDialog(props: { price: Partial<Price>; used: ModelUsage[]; onClose: () => void }) {
  const { price, used, onClose } = props;
  const t = useText();
  const models = useId();
  const save = (field: FieldReader) =>
    setPrice({
      model: field("model").trim(),
      input: Number(field("input")),
      output: Number(field("output")),
      cached: field("cached") ? Number(field("cached")) : null,
      cache_write: field("cache_write") ? Number(field("cache_write")) : null,
    });
  return (
    <FormDialog title={t("set")} submit={t("save")} action={save} onClose={onClose}>
      <TextField
        name="model"
        label={t("model")}
        defaultValue={price.model}
        list={models}
        {...AS_TYPED}
        maxLength={300}
        required
      />
      <datalist id={models}>
        {used.map(({ model }) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      <div className="grid grid-cols-2 gap-3">
        {RATES.map((rate) => {
          const required = rate === "input" || rate === "output";
          return (
            <TextField
              key={rate}
              name={rate}
              type="number"
              min={0}
              step="any"
              label={t(rate)}
              defaultValue={price[rate]}
              required={required}
              placeholder={required ? undefined : t("asInput")}
            />
          );
        })}
      </div>
      <p className="text-sm text-faint">{t("unit")}</p>
    </FormDialog>
  );
}
