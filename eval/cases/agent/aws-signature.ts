// An AWS signature covers the body, so unlike a token it cannot be lent from one request to another.
import { tmpdir } from 'node:os';
import { AwsV4Signer } from 'aws4fetch';
import { readVariable } from '../../core/environment.ts';
import { parseObject, recordIn } from '../../core/objects.ts';
import type { SignIn } from '../../process/claude-code.ts';
import { runProgram } from '../../process/run-program.ts';
import { CaseError } from '../case.ts';

/** It knows profiles, single sign-on and roles. */
const EXPORT = 'aws configure export-credentials --format process';

export type Sign = (url: string, headers: Headers, body: Buffer) => Promise<void>;

/** The region of a signed request, or undefined when the header holds no signature. */
export const signedRegionOf = (authorization = ''): string | undefined =>
  /^AWS4-HMAC-SHA256 Credential=[^/]+\/\d+\/([\w-]+)\//.exec(authorization)?.[1];

export async function openSigner(signIn: SignIn, region: string, signal: AbortSignal): Promise<Sign> {
  const credentials = await findCredentials(signIn, signal);
  return async (url, headers, body) => {
    const signer = new AwsV4Signer({ ...credentials, service: 'bedrock', region, method: 'POST', url, body });
    for (const [name, value] of (await signer.sign()).headers) headers.set(name, value);
  };
}

async function findCredentials({ env, settings }: SignIn, signal: AbortSignal) {
  const [id, secret, token] = ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map((name) =>
    readVariable(env, `AWS_${name}`),
  );
  const own = settings.awsCredentialExport?.toString();
  if (id && secret && !own) return { accessKeyId: id, secretAccessKey: secret, sessionToken: token };
  const { stdout } = await runProgram(own ?? EXPORT, [], { cwd: tmpdir(), env, input: '', signal, shell: true });
  const printed = parseObject(stdout);
  const { AccessKeyId, SecretAccessKey, SessionToken } = recordIn(printed.Credentials ?? printed);
  if (typeof AccessKeyId !== 'string' || typeof SecretAccessKey !== 'string')
    throw new CaseError(
      `${own ? 'awsCredentialExport' : `"${EXPORT}"`} gave no credentials for Bedrock; install version 2 of the AWS CLI, or set AWS_BEARER_TOKEN_BEDROCK, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY`,
    );
  return { accessKeyId: AccessKeyId, secretAccessKey: SecretAccessKey, sessionToken: SessionToken?.toString() };
}
