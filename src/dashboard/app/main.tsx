import { render } from "preact";
import { App } from "./app.tsx";
import { keepFocus } from "./keep_focus.ts";

keepFocus(document.body);
render(<App />, document.body);
