import { columnsOf, worstFirst, type Row, type Table } from '../section.ts';
import { html, type Markup } from './template.ts';

export const badge = (kind: string, text = kind): Markup =>
  html`<span class="badge ${kind}">${text.toUpperCase()}</span>`;

export function tableView(table: Table): Markup {
  const columns = columnsOf(table);
  const hasStatus = table.rows.some(({ status }) => status);
  const rows = worstFirst(table.rows).map(
    (row) =>
      html`<tr>
        ${hasStatus && html`<td class="status">${row.status && badge(row.status)}</td>`}
        <td class="subject">${subjectView(row)}</td>
        ${columns.map((column) => html`<td class="figure" data-name="${column}">${row.figures?.[column] || '–'}</td>`)}
      </tr>`,
  );
  return html`<h3>${table.title}</h3>
    <div class="card table">
      <table>
        <thead>
          <tr>
            ${hasStatus && html`<th>Result</th>`}
            <th>${table.subject}</th>
            ${columns.map((column) => html`<th class="figure">${column}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows}
        </tbody>
      </table>
    </div>`;
}

function subjectView({ name, note, status, details = [], explained }: Row): Markup {
  const remark = note ? html`<p>${note}</p>` : undefined;
  if (details.length === 0) return html`<span class="name">${name}</span>${remark}`;
  return html`<details ${(status === 'fail' || explained) && 'open'}>
    <summary><span class="name">${name}</span>${remark}</summary>
    <ul class="muted">
      ${details.map((detail) => html`<li>${detail}</li>`)}
    </ul>
  </details>`;
}
