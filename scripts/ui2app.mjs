// `npm run ui2app`: sets up what is missing, then becomes the command.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, installPackages, root } from "./checkout.mjs";

installPackages();
build();
// npm starts scripts at the top of the checkout; paths on the command line are from where the user stands.
process.chdir(process.env.INIT_CWD ?? root);
process.env.UI2APP_COMMAND = "npm run -s ui2app --";
await import(pathToFileURL(join(root, "dist/ui2app.mjs")).href);
