import { QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client";

// Meno often runs on the same laptop, so it is reachable even when the browser says "offline".
const networkMode = "always";

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
      retryDelay: 500,
    },
    mutations: { networkMode },
  },
});
