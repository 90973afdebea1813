// Adding pages, by their address or as files.

import { h } from "../../core/dom.js";
import { chooseFiles } from "../../core/files.js";
import { counted } from "../../core/text.js";
import { button, field } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { complain, tell, withProgress } from "../../widgets/toasts.js";

const ASKS_FOR_PASSWORD = " as `password`";

/**
 * A function that stores URLs or Files in turn and calls `onAdded` with the pages, unless the user has gone
 * elsewhere meanwhile. One failure stops no other.
 */
export function pageAdder({ route, repository, server }, onAdded) {
  async function add(source) {
    const name = source.name ?? source;
    if (source.size > server.limits.upload_bytes) {
      throw new Error(`${name} is larger than the ${megabytes(server.limits.upload_bytes)} that this server accepts.`);
    }
    const render = (password) =>
      withProgress(`Rendering ${name}`, (watch) => repository.addPage(source, watch, password));
    return render().catch((error) => {
      if (!error.message.endsWith(ASKS_FOR_PASSWORD)) throw error;
      return withPassword(name, render);
    });
  }

  return async (sources) => {
    const pages = [];
    for (const source of sources) await add(source).then((page) => pages.push(page), complain);
    if (pages.length && route.isShown) onAdded(pages);
    else if (pages.length) tell(`Stored ${counted(pages.length, "page")}`);
  };
}

/** Asks until `render` succeeds with the answer, or the user gives up. */
function withPassword(name, render) {
  return new Promise((resolve, reject) => {
    const input = h("input", { type: "password", required: true, autocomplete: "off" });
    const dialog = openDialog({
      title: `Open ${name}`,
      content: field("Password", input, "It is not kept. The page is stored without it."),
      submit: "Open",
      onSubmit: () =>
        render(input.value).then(resolve, (error) => {
          throw error.message.endsWith(ASKS_FOR_PASSWORD) ? new Error("The password is wrong.") : error;
        }),
    });
    dialog.addEventListener("close", () => reject(new Error(`${name} was not opened, as it needs a password.`)));
  });
}

export function sourceForm(add, action, ...extras) {
  const attributes = {
    "aria-label": "Address of a page",
    placeholder: "https://…",
    inputmode: "url",
    spellcheck: "false",
  };
  const address = h("input.grow", { type: "text", required: true, ...attributes });
  const submit = h("button.button.primary", {}, action);

  async function onsubmit(event) {
    event.preventDefault();
    const url = address.value.trim();
    submit.disabled = true;
    await add([url.includes("://") ? url : `https://${url}`]);
    submit.disabled = false;
  }

  const choose = button("Choose files", () => chooseFiles(add, { multiple: true }));
  const zone = h(
    "div.drop-zone",
    {},
    icon("upload"),
    h("span.grow", {}, "or drop HTML, MHTML, PDF or .pagesight files here"),
    choose,
  );
  return h("div.source-form.stack", {}, h("form.row", { onsubmit }, address, extras, submit), zone);
}

function megabytes(bytes) {
  return `${(bytes / 1e6).toLocaleString("en", { maximumSignificantDigits: 3 })} MB`;
}
