import { enhance } from "./form.js";

enhance(document.getElementById("feedback-form"));
