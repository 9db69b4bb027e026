export { RestoreList as default } from "./raycast/restore/RestoreList";
