import {
  type Delegated,
  delegateRoute,
  DelegationRequest,
} from "../../../schemas/routes/conductor.ts";
import { omniroute } from "../../a2a/mod.ts";
import { type Conductor, CONDUCTOR_SKILL, HubRefusal } from "../../conductor/mod.ts";
import { validate } from "../../core/mod.ts";
import type { Api } from "../api.ts";
import { errorResponse, restErrorResponse } from "../errors.ts";

export function mountConductor(api: Api, conductor: Conductor): void {
  api.custom(delegateRoute, {
    middleware: [api.requireEnabled, api.readBody],
    async handle(c, caller): Promise<Response> {
      const request = validate(DelegationRequest, c.get("body"));
      const { hubId, taskId } = await conductor.handOver({
        caller,
        baseUrl: api.gatekeeper.baseUrl(c.req.raw, c.env),
        skill: request.skill || CONDUCTOR_SKILL,
        messages: omniroute.decodeMessages(request),
        metadata: request.metadata,
        delivery: "detached",
        conversational: false,
      });
      const reply: Delegated = { conductor_task_id: hubId, task_id: taskId, state: "submitted" };
      return c.json(reply, 201);
    },
    refuse(error): Response {
      if (!(error instanceof HubRefusal)) return restErrorResponse(error);
      // The hub's 401 is about our token; passed on, it would blame the caller's.
      const status = error.hubStatus === 401 || error.hubStatus === 403 ? 502 : error.hubStatus;
      return errorResponse(error, status, { error: error.message });
    },
  });
}
