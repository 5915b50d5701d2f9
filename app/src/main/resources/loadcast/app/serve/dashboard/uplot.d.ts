// The server answers for uplot.js from the library's webjar.
export { default } from "uplot";
