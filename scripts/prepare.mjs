// npm runs this when the package is packed or installed from git.
import { build, installPackages } from "./checkout.mjs";

installPackages();
build({ types: true });
