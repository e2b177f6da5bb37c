// The report and the setup as files. One that is being written is finished, whatever the user changes meanwhile.

import { byId, download, el, fill, problem, say } from "./page.js";
import { rulesOf } from "./setup.js";
import { Task } from "./tasks.js";

export class Downloads {
  constructor(setup) {
    for (const name of ["report", "setup"]) {
      const task = new Task(byId(`writing-${name}`));
      byId(name).onclick = () => {
        const asked = setup.request;
        fill(byId("saved"));
        task.run(`/api/${name}`, asked, {
          file(file) {
            download(file);
            fill(byId("saved"), el("p", {}, say("SAVED_AS", file), rulesOf(asked) !== rulesOf(setup) && ` ${say("FOR_EARLIER_RULES")}`));
          },
          problem: (fault) => fill(byId("saved"), problem(fault)),
        });
      };
    }
  }

  /** From a form or an answer. With null, there is no game to download. */
  offer(event) {
    byId("files").hidden = !event;
    byId("setup").textContent = say(event?.command ? "DOWNLOAD_COMMAND" : "DOWNLOAD_SETUP");
    byId("command").textContent = event?.command;
    byId("command").hidden = !event?.command;
  }
}
