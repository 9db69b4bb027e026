export { MemoryList as default } from "./raycast/memory/MemoryList";
