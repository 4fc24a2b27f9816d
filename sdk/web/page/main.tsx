import { render } from "preact";
import { App } from "./app.js";
import { followLinks } from "./location.js";

followLinks();
render(<App />, document.body);
