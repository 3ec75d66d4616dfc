// Asks Streamlit to run the whole page. The canvas can ask only for its own fragment, which a
// restarted server does not know yet; so a component outside that fragment lends its line.

let lender = null;

export const lendLine = (component) => (lender = component);
export const rerunPage = () => lender?.setTriggerValue("rerun", true);
