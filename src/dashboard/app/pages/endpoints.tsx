import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Schemas, serverUrl } from "../client.ts";
import { Code } from "../components/code.tsx";
import { Choices } from "../components/forms.tsx";
import { Card, Fact, Facts, Failure, Loaded, Notice, Page } from "../components/layout.tsx";
import { Badge } from "../components/values.tsx";
import { useAction } from "../hooks/use_action.ts";
import { type AgentCard, useCard } from "../hooks/use_card.ts";
import type { Query } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { A2A_CLIENTS, type Language, MODEL_CLIENTS, snippet } from "../snippets.ts";

export function Endpoints({ settings }: { settings: Query<Schemas["Settings"]> }): VNode {
  const { api, readOnly } = useSession();
  const card = useCard();
  const turn = useAction((a2aEnabled: boolean) =>
    api.updateSettings({ body: { a2aEnabled } }).then(settings.refresh)
  );
  const on = settings.data?.a2aEnabled;

  const toggle = on !== undefined && (
    <>
      <Badge tone={on ? "good" : "warn"}>{on ? "on" : "off"}</Badge>
      <button
        type="button"
        class="switch"
        role="switch"
        aria-label="A2A"
        aria-checked={on}
        disabled={readOnly}
        onClick={() => turn.run(!on)}
      />
    </>
  );
  return (
    <Page title="Endpoints" about="How other agents find and call this one.">
      {card.data && <CardAddressWarning card={card.data} />}
      <Card
        title="A2A"
        about="One URL speaks A2A 1.0, A2A 0.3 and OmniRoute's dialect. While it is off, it and /v1 answer 503."
        actions={toggle}
      >
        <Failure error={turn.error ?? settings.error} />
        <div class="columns two">
          <Address label="JSON-RPC" path="/a2a" />
          <Address label="Agent card" path="/.well-known/agent-card.json" />
        </div>
      </Card>
      <Example title="Send a prompt" clients={A2A_CLIENTS} />
      <Example title="Use it as a model, from any framework" clients={MODEL_CLIENTS}>
        <div class="columns two">
          <Address label="Base URL for OpenAI clients" path="/v1" />
          <Address label="Base URL for Anthropic clients" path="" />
        </div>
      </Example>
      <Loaded query={card}>{(card) => <CardContents card={card} />}</Loaded>
    </Page>
  );
}

type Choice = readonly [Language, string];

interface ExampleProps {
  title: string;
  clients: readonly [Choice, ...Choice[]];
  children?: VNode;
}

function Example({ title, clients, children }: ExampleProps): VNode {
  const { auth: { agentNeedsKey } } = useSession();
  const [language, setLanguage] = useState(clients[0][0]);
  return (
    <Card
      title={title}
      about={agentNeedsKey
        ? (
          <>
            Put <a href={href("keys")}>a key</a> in <code>OMNIROUTE_CLIENT_KEY</code> first.
          </>
        )
        : "No key is needed until you create one."}
      actions={<Choices label="Client" options={clients} value={language} onChange={setLanguage} />}
    >
      {children}
      <Code label="Example" text={snippet(language, serverUrl(), agentNeedsKey)} />
    </Card>
  );
}

/** Agents call the address on the card, whichever one they read the card from. */
function CardAddressWarning({ card }: { card: AgentCard }): VNode | null {
  const named = card.supportedInterfaces.find((each) => each.protocolBinding === "JSONRPC")?.url;
  if (!named || URL.parse(named)?.href === `${serverUrl()}/a2a`) return null;
  return (
    <Notice tone="warn">
      The agent card sends agents to <code>{named}</code>, but you reach this server at{" "}
      <code>{serverUrl()}</code>. If agents cannot reach the card's address, start the server with
      {" "}
      <code>OMNIROUTE_BASE_URL={serverUrl()}</code>.
    </Notice>
  );
}

function Address({ label, path }: { label: string; path: string }): VNode {
  return (
    <div class="tight">
      <small>{label}</small>
      <Code label={label} text={`${serverUrl()}${path}`} />
    </div>
  );
}

function CardContents({ card }: { card: AgentCard }): VNode {
  const { name, description, version, supportedInterfaces, capabilities, skills } = card;
  return (
    <Card title={name} about={description}>
      <Facts>
        <Fact name="Version">{version}</Fact>
        <Fact name="Protocols">
          {supportedInterfaces.map((each) => `${each.protocolBinding} ${each.protocolVersion}`)
            .join(", ")}
        </Fact>
        <Fact name="Streaming">{capabilities.streaming ? "yes" : "no"}</Fact>
        <Fact name="Push notifications">{capabilities.pushNotifications ? "yes" : "no"}</Fact>
      </Facts>
      <ul class="columns narrow" aria-label="Skills">
        {skills.map(({ id, name, description }) => (
          <li key={id} class="card">
            <div class="split">
              <div>
                <h3>{name}</h3>
                <small class="id">{id}</small>
              </div>
              <a
                class="button small"
                href={href("playground", { skill: id })}
                aria-label={`Try ${name}`}
              >
                Try
              </a>
            </div>
            <p class="muted">{description}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
