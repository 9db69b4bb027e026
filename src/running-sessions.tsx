export { RunningMenu as default } from "./raycast/running/RunningMenu";
