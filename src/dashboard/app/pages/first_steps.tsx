import type { VNode } from "preact";
import { Icon } from "../components/icon.tsx";
import { Card } from "../components/layout.tsx";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";

interface FirstStepsProps {
  providers: number;
  enabled: boolean;
}

/** Stands in for the charts until a provider has been called. */
export function FirstSteps({ providers, enabled }: FirstStepsProps): VNode {
  const { api } = useSession();
  const { data } = useQuery(ONCE, [], () => api.listKeys());
  const steps = [{
    title: "Add a provider",
    about: "Find it in the catalog or give its URL, and paste its key.",
    page: "providers",
    done: providers > 0,
  }, {
    title: "Switch A2A on",
    about: "Until then the agent refuses every request.",
    page: "endpoints",
    done: enabled,
  }, {
    title: "Send a prompt",
    about: "See which model answers, why it was chosen and what it cost.",
    page: "playground",
    done: false,
  }, {
    title: "Give another agent a key",
    about: "Each key can have its own budget, rate limit and models.",
    page: "keys",
    done: Boolean(data?.keys.length),
  }];
  const next = steps.find(({ done }) => !done);
  return (
    <Card
      title="Get started"
      about="Requests, errors, latency and spend appear here after the first call."
    >
      <ol class="steps">
        {steps.map((step, index) => (
          <li key={step.page}>
            {step.done
              ? (
                <span class="mark good" role="img" aria-label="Done">
                  <Icon name="done" />
                </span>
              )
              : <span class="mark plain">{index + 1}</span>}
            <div>
              <h3>{step.title}</h3>
              <p class="muted">{step.about}</p>
            </div>
            {!step.done && (
              <a class={step === next ? "button primary" : "button"} href={href(step.page)}>
                Open {step.page}
              </a>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
