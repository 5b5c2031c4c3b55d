// What can be wrong with a skill or a workflow whose fields are each valid.
import { phrase, type Phrase } from '../i18n/phrase';
import { writes, type Skill } from './skill';
import type { WrittenWorkflow } from './workflow';

export function skillProblem(skill: Skill, folderName: string, skillNames: readonly string[]): Phrase | undefined {
  if (skill.name !== folderName) return misnamed(folderName);
  if (skill.name === 'evaluator' && skill.kind !== 'judge') {
    return phrase('The evaluator must have "kind: judge".', 'evaluator 必须写明 "kind: judge"。');
  }
  if (skill.kind !== 'author' && writes(skill)) {
    return phrase(
      `A ${skill.kind} may not alter the change. Take edit and write out of allowed-tools.`,
      `${skill.kind} 不能修改变更。请从 allowed-tools 中去掉 edit 和 write。`,
    );
  }
  if (skill.kind === 'judge' && skill.role === 'generator') {
    return phrase(
      'The generator may not judge its own work. Use another role.',
      '生成者不能评判自己的工作。请换一个 role。',
    );
  }
  return unknownSkill(skill.includes, skillNames);
}

export function workflowProblem(
  workflow: WrittenWorkflow,
  fileName: string,
  skillNames: readonly string[],
): Phrase | undefined {
  if (workflow.name !== fileName) return misnamed(fileName);
  const stages = workflow.stages.map(({ skill }) => skill);
  const repeated = stages.find((skill, index) => stages.indexOf(skill) !== index);
  if (repeated) {
    return phrase(
      `"${repeated}" is listed twice. For a second step, make a skill that includes it.`,
      `"${repeated}" 出现了两次。如需再做一步，请新建一个 includes 它的技能。`,
    );
  }
  const retryFrom = workflow['retry-from'];
  if (retryFrom && !stages.includes(retryFrom)) {
    return phrase(
      `retry-from names "${retryFrom}", which is not a stage.`,
      `retry-from 指向的 "${retryFrom}" 不是其中的阶段。`,
    );
  }
  return unknownSkill(stages, skillNames);
}

function misnamed(expected: string): Phrase {
  return phrase(`Its name must be "${expected}", as in its path.`, `name 必须与路径一致，即 "${expected}"。`);
}

function unknownSkill(used: readonly string[], known: readonly string[]): Phrase | undefined {
  const name = used.find((each) => !known.includes(each));
  if (name === undefined) return undefined;
  return phrase(`There is no skill called "${name}".`, `没有名为 "${name}" 的技能。`);
}
