import { Component, type ReactNode } from "react";
import { Notice } from "../ui/Notice";

/** Catches a screen that crashed, or whose code could not be fetched, as happens after an upgrade. */
export class ErrorBoundary extends Component<{ children: ReactNode }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Notice
        icon="alert"
        title="This page could not be shown"
        text="The connection may have dropped, or Meno may have been updated. Your work is saved."
      >
        <button type="button" className="button button-primary" onClick={() => location.reload()}>
          Reload the page
        </button>
      </Notice>
    );
  }
}
