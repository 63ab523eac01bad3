export { Invitation } from "./Invitation";
export { Join } from "./Join";
export { Return } from "./Providers";
export { Forgot, Reset, Verify } from "./Recovery";
export { SignIn } from "./SignIn";
export { SignUp } from "./SignUp";
