<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ko">
<context>
<name>explorer</name>
<message>
<source>not yet</source>
<translation>아직</translation>
</message>
<message>
<source>waits for an input</source>
<translation>입력 대기 중</translation>
</message>
<message>
<source>none</source>
<translation>없음</translation>
</message>
<message>
<source>value</source>
<translation>값</translation>
</message>
<message>
<source>gradient of {node}</source>
<translation>{node}의 기울기</translation>
</message>
<message>
<source>parameter</source>
<translation>매개변수</translation>
</message>
<message>
<source>frozen</source>
<translation>고정됨</translation>
</message>
<message>
<source>output</source>
<translation>출력</translation>
</message>
<message>
<source>grad</source>
<translation>기울기</translation>
</message>
<message>
<source>so far</source>
<translation>누적</translation>
</message>
<message>
<source>Double-click to open the block.</source>
<translation>두 번 클릭하면 블록이 열립니다.</translation>
</message>
<message>
<source>input</source>
<translation>입력</translation>
</message>
<message>
<source>full colour at</source>
<translation>가장 진한 색:</translation>
</message>
<message>
<source>Paste</source>
<translation>붙여넣기</translation>
</message>
<message>
<source>Duplicate</source>
<translation>복제</translation>
</message>
<message>
<source>the clipboard</source>
<translation>클립보드</translation>
</message>
<message>
<source>An operation, or an input such as W = param([[1, 2], [3, 4]])</source>
<translation>연산 이름, 또는 W = param([[1, 2], [3, 4]]) 같은 입력</translation>
</message>
<message>
<source>Add {operation}</source>
<translation>{operation} 추가</translation>
</message>
<message>
<source>Find a node by name</source>
<translation>이름으로 노드 찾기</translation>
</message>
<message>
<source>Cancel</source>
<translation>취소</translation>
</message>
<message>
<source>Disconnect</source>
<translation>연결 끊기</translation>
</message>
<message>
<source>Move</source>
<translation>이동</translation>
</message>
<message>
<source>Tidy the layout</source>
<translation>배치 정리</translation>
</message>
<message>
<source>The node's name</source>
<translation>노드 이름</translation>
</message>
<message>
<source>Wire which node to {node}?</source>
<translation>{node}에 어느 노드를 연결할까요?</translation>
</message>
<message>
<source>Connect</source>
<translation>연결</translation>
</message>
<message>
<source>From the previous step, t − 1</source>
<translation>이전 시점 t − 1에서</translation>
</message>
<message>
<source>From the next step, t + 1</source>
<translation>다음 시점 t + 1에서</translation>
</message>
<message>
<source>Cut the gradient</source>
<translation>기울기 차단</translation>
</message>
<message>
<source>Open the block to swap an operation in it.</source>
<translation>블록 안의 연산을 바꾸려면 블록을 여세요.</translation>
</message>
<message>
<source>Choose the output</source>
<translation>출력 선택</translation>
</message>
<message>
<source>Freeze</source>
<translation>고정</translation>
</message>
<message>
<source>Wire which result?</source>
<translation>어느 결과를 연결할까요?</translation>
</message>
<message>
<source>This wire closes a loop. Make it a delay?</source>
<translation>이 연결은 순환을 만듭니다. 지연으로 바꿀까요?</translation>
</message>
<message>
<source>Add a delay</source>
<translation>지연 추가</translation>
</message>
<message>
<source>Delete</source>
<translation>삭제</translation>
</message>
<message>
<source>Rename</source>
<translation>이름 바꾸기</translation>
</message>
<message>
<source>Add this input.</source>
<translation>이 입력을 추가합니다.</translation>
</message>
<message>
<source>Swap the operation</source>
<translation>연산 바꾸기</translation>
</message>
<message>
<source>Swap for which operation?</source>
<translation>어느 연산으로 바꿀까요?</translation>
</message>
<message>
<source>Drag a number</source>
<translation>숫자 끌기</translation>
</message>
<message>
<source>Insert</source>
<translation>삽입</translation>
</message>
<message>
<source>Open the block</source>
<translation>블록 열기</translation>
</message>
<message>
<source>Close the block</source>
<translation>블록 닫기</translation>
</message>
<message>
<source>The block's name</source>
<translation>블록 이름</translation>
</message>
<message>
<source>Unfold</source>
<translation>펼치기</translation>
</message>
<message>
<source>Fold</source>
<translation>접기</translation>
</message>
<message>
<source>To close the block, select one of its cards and press G.</source>
<translation>블록을 닫으려면 그 안의 카드를 선택하고 G를 누르세요.</translation>
</message>
<message>
<source>Select the nodes that are to form the block.</source>
<translation>블록으로 묶을 노드를 선택하세요.</translation>
</message>
<message>
<source>Make a block</source>
<translation>블록 만들기</translation>
</message>
<message>
<source>Select several nodes, or one whose equation has several.</source>
<translation>노드를 여러 개 선택하거나, 식에 노드가 여러 개인 노드를 선택하세요.</translation>
</message>
<message>
<source>Graph</source>
<translation>그래프</translation>
</message>
<message>
<source>input “{name}”</source>
<translation>입력 “{name}”</translation>
</message>
<message>
<source>Double-click to add a node</source>
<translation>더블클릭하여 노드를 추가하세요</translation>
</message>
<message>
<source>a PDF</source>
<translation>PDF</translation>
</message>
<message>
<source>step {step} of {last}</source>
<translation>{last}단계 중 {step}단계</translation>
</message>
<message>
<source>Backpropagation</source>
<translation>역전파</translation>
</message>
<message>
<source>Answer key</source>
<translation>정답</translation>
</message>
<message>
<source>{title}: worksheet {number}</source>
<translation>{title}: 연습지 {number}</translation>
</message>
<message>
<source>Equations</source>
<translation>수식</translation>
</message>
<message>
<source>Given</source>
<translation>주어진 값</translation>
</message>
<message>
<source>Work out the values</source>
<translation>값을 구하세요</translation>
</message>
<message>
<source>Work out the gradients</source>
<translation>기울기를 구하세요</translation>
</message>
<message>
<source>{title}: answer key</source>
<translation>{title}: 정답</translation>
</message>
<message>
<source>Worksheet {number}</source>
<translation>연습지 {number}</translation>
</message>
<message>
<source>Name:</source>
<translation>이름:</translation>
</message>
<message>
<source>Exported from Gradient Explorer</source>
<translation>Gradient Explorer에서 내보냄</translation>
</message>
<message>
<source>the picture is {side:,.0f} pixels across, and {limit:,} is the most</source>
<translation>그림의 한 변이 {side:,.0f}픽셀인데, 최대는 {limit:,}픽셀입니다</translation>
</message>
<message>
<source>there is not enough memory for this picture; try .svg or .pdf</source>
<translation>이 그림을 그릴 메모리가 부족합니다. .svg나 .pdf로 내보내 보세요</translation>
</message>
<message>
<source>this model has no steps in time, so it has no timeline</source>
<translation>이 모델에는 시점이 없어서 타임라인도 없습니다</translation>
</message>
<message>
<source>the timeline has {count:,} steps, and a picture holds {limit} at most</source>
<translation>타임라인의 시점이 {count:,}개인데, 그림에는 {limit}개까지만 들어갑니다</translation>
</message>
<message>
<source>update</source>
<translation>갱신</translation>
</message>
<message>
<source>{run}, held out</source>
<translation>{run}, 검증</translation>
</message>
<message>
<source>the graph has {count:,} cards, and a picture holds {limit}</source>
<translation>그래프의 카드가 {count:,}개인데, 그림에는 {limit}개까지만 들어갑니다</translation>
</message>
<message>
<source>Loss</source>
<translation>손실</translation>
</message>
<message>
<source>a web page</source>
<translation>웹 페이지</translation>
</message>
<message>
<source>No step happens at this node.</source>
<translation>이 노드에서 일어나는 단계가 없습니다.</translation>
</message>
<message>
<source>Stopped at a breakpoint.</source>
<translation>중단점에서 멈췄습니다.</translation>
</message>
<message>
<source>chunks</source>
<translation>청크</translation>
</message>
<message>
<source>Frozen vectors</source>
<translation>단어 벡터 고정</translation>
</message>
<message>
<source>Go on from the present weights</source>
<translation>현재 가중치에서 이어서 학습</translation>
</message>
<message>
<source>Update {update} (run {run})</source>
<translation>{update}번째 갱신 (실행 {run})</translation>
</message>
<message>
<source>Example {example} of the {count} in the batch of update {update}, with the weights and the dropout that it met. The batch's loss, a mean over its words, was {loss}.</source>
<translation>{update}번째 갱신의 배치에 든 예제 {count}개 중 {example}번째이며, 당시의 가중치와 드롭아웃을 씁니다. 배치의 손실(단어 평균)은 {loss}였습니다.</translation>
</message>
<message>
<source>Starting…</source>
<translation>시작하는 중…</translation>
</message>
<message>
<source>It will start from new weights. Undo brings these back.</source>
<translation>새 가중치로 시작합니다. 실행 취소하면 지금의 가중치로 돌아갑니다.</translation>
</message>
<message>
<source>Your edits leave out the trained values of {names}. Undo shows them.</source>
<translation>편집한 내용 때문에 {names}의 학습된 값이 빠졌습니다. 실행을 취소하면 볼 수 있습니다.</translation>
</message>
<message>
<source>Train</source>
<translation>학습</translation>
</message>
<message>
<source>“{caption}” does not apply: {reason}</source>
<translation>“{caption}” 옵션은 적용되지 않습니다: {reason}</translation>
</message>
<message>
<source>Replaying to update {update}…</source>
<translation>{update}번째 갱신까지 재현하는 중…</translation>
</message>
<message>
<source>Edits during training</source>
<translation>학습 중의 편집</translation>
</message>
<message>
<source>Stop this run before you replay an earlier one.</source>
<translation>이전 실행을 재현하려면 먼저 이 실행을 중지하세요.</translation>
</message>
<message>
<source>The last weights that it sent are kept.</source>
<translation>마지막으로 받은 가중치를 유지합니다.</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>취소했습니다.</translation>
</message>
<message>
<source>The stored weights of {names} no longer fit, and are random now.</source>
<translation>{names}의 저장된 가중치가 더 이상 맞지 않아 지금은 무작위 값입니다.</translation>
</message>
<message>
<source>Put the sizes back, or train again.</source>
<translation>크기를 되돌리거나 다시 학습하세요.</translation>
</message>
<message>
<source>Undo, or train again.</source>
<translation>실행을 취소하거나 다시 학습하세요.</translation>
</message>
<message>
<source>Update</source>
<translation>갱신</translation>
</message>
<message>
<source>Reading the equations…</source>
<translation>수식을 읽는 중…</translation>
</message>
<message>
<source>all 0</source>
<translation>모두 0</translation>
</message>
<message>
<source>slices {span} of {count}</source>
<translation>슬라이스 {span} / {count}</translation>
</message>
<message>
<source>The next slices</source>
<translation>다음 슬라이스</translation>
</message>
<message>
<source>The slices before</source>
<translation>이전 슬라이스</translation>
</message>
<message>
<source>{part}: the sum is {total}</source>
<translation>{part}: 합은 {total}</translation>
</message>
<message>
<source>from</source>
<translation>위치</translation>
</message>
<message>
<source>product</source>
<translation>곱</translation>
</message>
<message>
<source>Operations on single numbers, for the gradients of {count} entries.</source>
<translation>원소 {count}개의 기울기를 구하는 데 드는 스칼라 연산 수입니다.</translation>
</message>
<message>
<source>The backward pass in equations</source>
<translation>수식으로 본 역전파</translation>
</message>
<message>
<source>Previous line</source>
<translation>이전 줄</translation>
</message>
<message>
<source>Go to the line above</source>
<translation>윗줄로 이동</translation>
</message>
<message>
<source>Next line</source>
<translation>다음 줄</translation>
</message>
<message>
<source>Go to the line below</source>
<translation>아랫줄로 이동</translation>
</message>
<message>
<source>Copy LaTeX</source>
<translation>LaTeX 복사</translation>
</message>
<message>
<source>Copy the whole derivation</source>
<translation>유도 과정 전체 복사</translation>
</message>
<message>
<source>Lines {first} to {last} of {count}; the page follows the steps.</source>
<translation>{count}줄 중 {first}~{last}줄입니다. 단계에 따라 페이지가 넘어갑니다.</translation>
</message>
<message>
<source>Go to the step that completes this gradient</source>
<translation>이 기울기가 완성되는 단계로 이동</translation>
</message>
<message>
<source>What the gradients cost</source>
<translation>기울기 계산 비용</translation>
</message>
<message>
<source>{count}, or {times} × forward</source>
<translation>{count}, 순전파의 {times}배</translation>
</message>
<message>
<source>Shape convention: a gradient has its variable's shape.</source>
<translation>모양 규약: 기울기는 변수와 모양이 같습니다.</translation>
</message>
<message>
<source>The derivation is on the clipboard.</source>
<translation>유도 과정을 클립보드에 복사했습니다.</translation>
</message>
<message>
<source>Forward</source>
<translation>순전파</translation>
</message>
<message>
<source>Backward, with δ shared</source>
<translation>역전파, δ 공유</translation>
</message>
<message>
<source>Backward, anew for each parameter</source>
<translation>역전파, 매개변수마다 새로 계산</translation>
</message>
<message>
<source>Numerical: two forward passes an entry</source>
<translation>수치 미분: 원소마다 순전파 두 번</translation>
</message>
<message>
<source>The bars are on a logarithmic scale.</source>
<translation>막대는 로그 눈금입니다.</translation>
</message>
<message>
<source>let</source>
<translation>정의</translation>
</message>
<message>
<source>There are no gradients until the output has a value.</source>
<translation>출력에 값이 있어야 기울기가 생깁니다.</translation>
</message>
<message>
<source>Tangent {tangent}; secant {secant} at h = {h}.</source>
<translation>접선 {tangent}, h = {h}에서 할선 {secant}.</translation>
</message>
<message>
<source>change in {output}, by nudge</source>
<translation>이동량에 따른 {output}의 변화</translation>
</message>
<message>
<source>One entry: secant and tangent</source>
<translation>원소 하나: 할선과 접선</translation>
</message>
<message>
<source>The node to nudge</source>
<translation>움직일 노드</translation>
</message>
<message>
<source>The entry to nudge, counted from 0</source>
<translation>움직일 원소(0부터 셈)</translation>
</message>
<message>
<source>The step h of the secant</source>
<translation>할선의 간격 h</translation>
</message>
<message>
<source>Secant and tangent</source>
<translation>할선과 접선</translation>
</message>
<message>
<source>Error against h</source>
<translation>h에 따른 오차</translation>
</message>
<message>
<source>entry</source>
<translation>원소</translation>
</message>
<message>
<source>tangent</source>
<translation>접선</translation>
</message>
<message>
<source>secant</source>
<translation>할선</translation>
</message>
<message>
<source>|secant − tangent|, by log₁₀ h</source>
<translation>log₁₀ h에 따른 |할선 − 접선|</translation>
</message>
<message>
<source>rounding</source>
<translation>반올림</translation>
</message>
<message>
<source>A row for each entry of the result; else the shape convention, its transpose</source>
<translation>결과의 원소마다 한 행입니다. 끄면 그 전치인 모양 규약으로 표시합니다</translation>
</message>
<message>
<source>{rows} × {columns}: a row for each entry of {down}, a column for each of {across}.</source>
<translation>{rows} × {columns}: 행은 {down}의 원소, 열은 {across}의 원소입니다.</translation>
</message>
<message>
<source>The Jacobian between two nodes</source>
<translation>두 노드 사이의 야코비안</translation>
</message>
<message>
<source>The node that is differentiated</source>
<translation>미분되는 노드</translation>
</message>
<message>
<source>The node that it is differentiated by</source>
<translation>미분하는 변수 노드</translation>
</message>
<message>
<source>The step of the differentiated node</source>
<translation>미분되는 노드의 시점</translation>
</message>
<message>
<source>The step of the other node</source>
<translation>변수 노드의 시점</translation>
</message>
<message>
<source>The first entry in view of the one node</source>
<translation>미분되는 노드에서 처음 보이는 원소</translation>
</message>
<message>
<source>The first entry in view of the other</source>
<translation>변수 노드에서 처음 보이는 원소</translation>
</message>
<message>
<source>Jacobian form</source>
<translation>야코비안 형식</translation>
</message>
<message>
<source>Of</source>
<translation>대상</translation>
</message>
<message>
<source>by</source>
<translation>변수</translation>
</message>
<message>
<source>Backward never builds it. With {delta} as the gradient of {of}, it sends {by}:</source>
<translation>역전파는 이 행렬을 만들지 않습니다. {of}의 기울기를 {delta}라고 하면 {by}에 다음을 보냅니다:</translation>
</message>
<message>
<source>Only the {rows} × {columns} entries in view are computed.</source>
<translation>화면에 보이는 {rows} × {columns}개 원소만 계산합니다.</translation>
</message>
<message>
<source>From entry</source>
<translation>대상 원소</translation>
</message>
<message>
<source>by entry</source>
<translation>변수 원소</translation>
</message>
<message>
<source>Computing…</source>
<translation>계산 중…</translation>
</message>
<message>
<source>Backward never builds it: it pulls one vector along each path.</source>
<translation>역전파는 이 행렬을 만들지 않고, 경로마다 벡터 하나를 되돌려 보냅니다.</translation>
</message>
<message>
<source>Turn a bug on</source>
<translation>버그 켜기</translation>
</message>
<message>
<source>The mistake to make in the backward pass</source>
<translation>역전파에 넣을 실수</translation>
</message>
<message>
<source>Turn the bug off</source>
<translation>버그 끄기</translation>
</message>
<message>
<source>Training makes this mistake too. The steps on the graph stay right.</source>
<translation>학습에도 이 실수가 적용됩니다. 그래프의 단계는 올바르게 유지됩니다.</translation>
</message>
<message>
<source>Choose a mistake, to see what it does to the gradients and to training.</source>
<translation>실수를 골라 기울기와 학습에 어떤 영향을 주는지 보세요.</translation>
</message>
<message>
<source>Compare this gradient</source>
<translation>이 기울기 비교</translation>
</message>
<message>
<source>Bug</source>
<translation>버그</translation>
</message>
<message>
<source>✓ same</source>
<translation>✓ 같음</translation>
</message>
<message>
<source>✗ changed</source>
<translation>✗ 달라짐</translation>
</message>
<message>
<source>This model has no place to make it.</source>
<translation>이 모델에는 이 실수를 할 곳이 없습니다.</translation>
</message>
<message>
<source>With the bug</source>
<translation>버그가 있을 때</translation>
</message>
<message>
<source>With these inputs it changes no gradient.</source>
<translation>이 입력에서는 어떤 기울기도 달라지지 않습니다.</translation>
</message>
<message>
<source>Here {how}.</source>
<translation>여기서는 {how}.</translation>
</message>
<message>
<source>Choose an .npz or .json file of your own gradients</source>
<translation>직접 구한 기울기가 담긴 .npz 또는 .json 파일 선택</translation>
</message>
<message>
<source>Stop checking this file</source>
<translation>이 파일 검사 중지</translation>
</message>
<message>
<source>Save values at which those mistakes show, and give them to the model</source>
<translation>그 실수들이 드러나는 값을 저장하고 모델에 넣습니다</translation>
</message>
<message>
<source>Check my gradients</source>
<translation>내 기울기 검사</translation>
</message>
<message>
<source>My gradients…</source>
<translation>내 기울기…</translation>
</message>
<message>
<source>Stop</source>
<translation>중지</translation>
</message>
<message>
<source>Use values that can tell…</source>
<translation>가릴 수 있는 값 쓰기…</translation>
</message>
<message>
<source>Gradients</source>
<translation>기울기</translation>
</message>
<message>
<source>✗ wrong</source>
<translation>✗ 틀림</translation>
</message>
<message>
<source>Right</source>
<translation>정답</translation>
</message>
<message>
<source>Values</source>
<translation>값</translation>
</message>
<message>
<source>Use values that can tell</source>
<translation>가릴 수 있는 값 쓰기</translation>
</message>
<message>
<source>Save the gradients from your own backward pass under the model's names:</source>
<translation>직접 작성한 역전파의 기울기를 모델의 이름으로 저장하세요:</translation>
</message>
<message>
<source>Any of the names will do. The file is checked again whenever it changes.</source>
<translation>일부 이름만 있어도 됩니다. 파일이 바뀌면 다시 검사합니다.</translation>
</message>
<message>
<source>Start from the model's values: Export writes them as .npz or .json.</source>
<translation>모델의 값에서 시작하세요. 내보내기에서 .npz나 .json으로 저장할 수 있습니다.</translation>
</message>
<message>
<source>The model has the new values</source>
<translation>모델에 새 값을 넣었습니다</translation>
</message>
<message>
<source>Run your code on them, and save its gradients again:</source>
<translation>이 값으로 코드를 실행하고 기울기를 다시 저장하세요:</translation>
</message>
<message>
<source>Undo brings the old values back.</source>
<translation>실행 취소하면 이전 값으로 돌아갑니다.</translation>
</message>
<message>
<source>✓ clipped</source>
<translation>✓ 클리핑됨</translation>
</message>
<message>
<source>✗ first wrong</source>
<translation>✗ 처음 틀린 곳</translation>
</message>
<message>
<source>These give the same numbers: {names}.</source>
<translation>다음 실수도 같은 숫자를 냅니다: {names}.</translation>
</message>
<message>
<source>First wrong: {name}</source>
<translation>처음 틀린 곳: {name}</translation>
</message>
<message>
<source>The right formula:</source>
<translation>올바른 식:</translation>
</message>
<message>
<source>Yours</source>
<translation>내 값</translation>
</message>
<message>
<source>A row for each step, from t = 1 down.</source>
<translation>한 행이 한 시점이며, 맨 위가 t = 1입니다.</translation>
</message>
<message>
<source>My gradients</source>
<translation>내 기울기</translation>
</message>
<message>
<source>✓ matches</source>
<translation>✓ 일치</translation>
</message>
<message>
<source>✓ right</source>
<translation>✓ 맞음</translation>
</message>
<message>
<source>Save the values</source>
<translation>값 저장</translation>
</message>
<message>
<source>Checking…</source>
<translation>검사 중…</translation>
</message>
<message>
<source>✓ agrees</source>
<translation>✓ 일치</translation>
</message>
<message>
<source>≈ rounding</source>
<translation>≈ 반올림</translation>
</message>
<message>
<source>∠ kink</source>
<translation>∠ 꺾인 점</translation>
</message>
<message>
<source>∞ pole</source>
<translation>∞ 극점</translation>
</message>
<message>
<source>✗ NaN</source>
<translation>✗ NaN</translation>
</message>
<message>
<source>✗ mismatch</source>
<translation>✗ 불일치</translation>
</message>
<message>
<source>Gradient {analytic}, numerical {numerical}. Click to see it drawn.</source>
<translation>기울기 {analytic}, 수치 미분 {numerical}. 클릭하면 그림으로 봅니다.</translation>
</message>
<message>
<source>Numerical check of the model</source>
<translation>모델의 수치 검사</translation>
</message>
<message>
<source>Check again</source>
<translation>다시 검사</translation>
</message>
<message>
<source>Run the numerical check anew</source>
<translation>수치 검사를 새로 실행</translation>
</message>
<message>
<source>Cancel check</source>
<translation>검사 취소</translation>
</message>
<message>
<source>Stop, and keep what is done</source>
<translation>중지하고 지금까지의 결과 유지</translation>
</message>
<message>
<source>Checked {done} of {count}</source>
<translation>{count}개 중 {done}개 검사함</translation>
</message>
<message>
<source>Each gradient against (f(x + h) − f(x − h)) / 2h.</source>
<translation>각 기울기를 (f(x + h) − f(x − h)) / 2h와 비교합니다.</translation>
</message>
<message>
<source>{count} more names are left out.</source>
<translation>이름 {count}개는 생략했습니다.</translation>
</message>
<message>
<source>A gradient is not a number</source>
<translation>기울기가 숫자가 아닙니다</translation>
</message>
<message>
<source>No mismatch</source>
<translation>불일치 없음</translation>
</message>
<message>
<source>Mismatch</source>
<translation>불일치</translation>
</message>
<message>
<source>Give the model fresh, friendly numbers from this seed. Undo brings yours back.</source>
<translation>이 시드로 계산하기 쉬운 새 숫자를 넣습니다. 실행 취소하면 원래 값으로 돌아갑니다.</translation>
</message>
<message>
<source>You found {found} of {asked}.</source>
<translation>{asked}문제 중 {found}문제를 맞혔습니다.</translation>
</message>
<message>
<source>Practice</source>
<translation>연습</translation>
</message>
<message>
<source>Your answer</source>
<translation>내 답</translation>
</message>
<message>
<source>Start</source>
<translation>시작</translation>
</message>
<message>
<source>Start, check the answer, or go on</source>
<translation>시작, 채점 또는 다음 문제</translation>
</message>
<message>
<source>Hint</source>
<translation>힌트</translation>
</message>
<message>
<source>A hint, and then the formula</source>
<translation>힌트, 그다음에는 식</translation>
</message>
<message>
<source>Tell me</source>
<translation>정답 보기</translation>
</message>
<message>
<source>Show the answer</source>
<translation>정답 표시</translation>
</message>
<message>
<source>The seed of the variant</source>
<translation>변형 문제의 시드</translation>
</message>
<message>
<source>Variant</source>
<translation>변형</translation>
</message>
<message>
<source>Answer</source>
<translation>채점</translation>
</message>
<message>
<source>Question {number} of {count}</source>
<translation>문제 {number}/{count}</translation>
</message>
<message>
<source>Next</source>
<translation>다음</translation>
</message>
<message>
<source>The graph stops just before each gradient, and asks you for it.</source>
<translation>그래프가 각 기울기 직전에 멈추고 그 값을 묻습니다.</translation>
</message>
<message>
<source>Two significant digits are enough. Variant gives friendlier numbers.</source>
<translation>유효숫자 두 자리면 충분합니다. 변형을 누르면 더 쉬운 숫자가 나옵니다.</translation>
</message>
<message>
<source>It is {answer}.</source>
<translation>정답은 {answer}입니다.</translation>
</message>
<message>
<source>Work the backward pass yourself</source>
<translation>역전파를 직접 풀어 보기</translation>
</message>
<message>
<source>What {pane} shows</source>
<translation>{pane}에 표시할 내용</translation>
</message>
<message>
<source>Derive</source>
<translation>유도</translation>
</message>
<message>
<source>Check</source>
<translation>검사</translation>
</message>
<message>
<source>Practise</source>
<translation>연습</translation>
</message>
<message>
<source>Typing</source>
<translation>입력</translation>
</message>
<message>
<source>Line {line}: {cause}</source>
<translation>{line}번째 줄: {cause}</translation>
</message>
<message>
<source>Blocks</source>
<translation>블록</translation>
</message>
<message>
<source>Operations</source>
<translation>연산</translation>
</message>
<message>
<source>Drag one onto the canvas, or onto a wire.</source>
<translation>캔버스나 연결선 위로 끌어 놓으세요.</translation>
</message>
<message>
<source>Word, label (click it), and the model's guess.</source>
<translation>단어, 레이블(클릭), 모델의 예측입니다.</translation>
</message>
<message>
<source>Padding stands in for words beyond the sentence.</source>
<translation>패딩은 문장 밖의 자리를 채웁니다.</translation>
</message>
<message>
<source>Sentence</source>
<translation>문장</translation>
</message>
<message>
<source>The sentence</source>
<translation>문장</translation>
</message>
<message>
<source>Words on each side of the centre</source>
<translation>중심 단어 양쪽의 단어 수</translation>
</message>
<message>
<source>Learn</source>
<translation>배우기</translation>
</message>
<message>
<source>Learn from this example: take one update on it</source>
<translation>이 예제로 배우기: 한 번 갱신합니다</translation>
</message>
<message>
<source>Why?</source>
<translation>왜?</translation>
</message>
<message>
<source>Show what each word does to the decision</source>
<translation>각 단어가 판단에 미치는 영향 표시</translation>
</message>
<message>
<source>Add</source>
<translation>추가</translation>
</message>
<message>
<source>Add the sentence, with its labels, to the training set</source>
<translation>문장을 레이블과 함께 학습 세트에 추가</translation>
</message>
<message>
<source>Word, label (click it), and an untrained guess.</source>
<translation>단어, 레이블(클릭), 학습 전의 예측입니다.</translation>
</message>
<message>
<source>Type the sentence</source>
<translation>문장 입력</translation>
</message>
<message>
<source>New class…</source>
<translation>새 클래스…</translation>
</message>
<message>
<source>Change a label</source>
<translation>레이블 바꾸기</translation>
</message>
<message>
<source>The name of the class</source>
<translation>클래스 이름</translation>
</message>
<message>
<source>Add a class</source>
<translation>클래스 추가</translation>
</message>
<message>
<source>Rename a class</source>
<translation>클래스 이름 바꾸기</translation>
</message>
<message>
<source>Learn from this example</source>
<translation>이 예제로 배우기</translation>
</message>
<message>
<source>Add to the training set</source>
<translation>학습 세트에 추가</translation>
</message>
<message>
<source>Click a word to follow it.</source>
<translation>단어를 클릭해 따라가 보세요.</translation>
</message>
<message>
<source>The model has no vector for this word, and reads {unknown}.</source>
<translation>이 단어의 벡터가 없어 모델은 {unknown}(으)로 읽습니다.</translation>
</message>
<message>
<source>Set the radius</source>
<translation>반경 설정</translation>
</message>
<message>
<source>Start a new {kind} here</source>
<translation>여기서 새 {kind} 시작</translation>
</message>
<message>
<source>One update: “{word}” as {kind} went from {old} to {new}.</source>
<translation>한 번 갱신: “{word}”이(가) {kind}일 확률 {old} → {new}.</translation>
</message>
<message>
<source>Added. Sentences in the training set: {count}.</source>
<translation>추가했습니다. 학습 세트의 문장: {count}개.</translation>
</message>
<message>
<source>Type any sentence</source>
<translation>아무 문장이나 입력하세요</translation>
</message>
<message>
<source>Choose the centre word</source>
<translation>중심 단어 선택</translation>
</message>
<message>
<source>Rename {kind}…</source>
<translation>{kind} 이름 바꾸기…</translation>
</message>
<message>
<source>Words. The arrow keys choose one, and Enter changes its label.</source>
<translation>단어 목록입니다. 화살표 키로 고르고 Enter로 레이블을 바꿉니다.</translation>
</message>
<message>
<source>“{word}” is {kind}, {confidence}</source>
<translation>“{word}”: {kind}, {confidence}</translation>
</message>
<message>
<source>← {rival}, {kind} →  gradient × input</source>
<translation>← {rival}, {kind} →  기울기 × 입력</translation>
</message>
<message>
<source>Words</source>
<translation>단어</translation>
</message>
<message>
<source>Pin to compare</source>
<translation>고정하여 비교</translation>
</message>
<message>
<source>Keep this word's picture beside the next one that you choose</source>
<translation>이 단어의 그림을 다음에 고르는 단어 옆에 둡니다</translation>
</message>
<message>
<source>Nearest words</source>
<translation>가까운 단어</translation>
</message>
<message>
<source>Unpin</source>
<translation>고정 해제</translation>
</message>
<message>
<source>Gradient of each slot</source>
<translation>자리별 기울기</translation>
</message>
<message>
<source>Summed for each word</source>
<translation>단어별 합</translation>
</message>
<message>
<source>This pane explains a tagger's decision on one word of a sentence.</source>
<translation>문장의 한 단어에 대한 태거의 판단을 설명하는 창입니다.</translation>
</message>
<message>
<source>It has no vector.</source>
<translation>벡터가 없습니다.</translation>
</message>
<message>
<source>gradient</source>
<translation>기울기</translation>
</message>
<message>
<source>shape</source>
<translation>모양</translation>
</message>
<message>
<source>only A</source>
<translation>A에만</translation>
</message>
<message>
<source>only B</source>
<translation>B에만</translation>
</message>
<message>
<source>The differences. Click a heading to sort.</source>
<translation>차이 목록입니다. 머리글을 클릭하면 정렬됩니다.</translation>
</message>
<message>
<source>what is on show</source>
<translation>현재 화면</translation>
</message>
<message>
<source>Comparing…</source>
<translation>비교 중…</translation>
</message>
<message>
<source>Differences: {count}.</source>
<translation>차이: {count}개.</translation>
</message>
<message>
<source>No differences.</source>
<translation>차이가 없습니다.</translation>
</message>
<message>
<source>A is {a}, B is {b}. {count}</source>
<translation>A: {a}, B: {b}. {count}</translation>
</message>
<message>
<source>name</source>
<translation>이름</translation>
</message>
<message>
<source>of</source>
<translation>종류</translation>
</message>
<message>
<source>max Δ</source>
<translation>최대 Δ</translation>
</message>
<message>
<source>relative</source>
<translation>상대 차이</translation>
</message>
<message>
<source>Select one snapshot, or two.</source>
<translation>스냅샷을 하나 또는 둘 선택하세요.</translation>
</message>
<message>
<source>The largest {count} are listed.</source>
<translation>가장 큰 {count}개를 표시합니다.</translation>
</message>
<message>
<source>These are the snapshot's stored numbers, until you change the model.</source>
<translation>모델을 바꾸기 전까지는 스냅샷에 저장된 숫자를 보여 줍니다.</translation>
</message>
<message>
<source>{number}. {loss}, step {step}</source>
<translation>{number}. {loss}, {step}단계</translation>
</message>
<message>
<source>Snapshots</source>
<translation>스냅샷</translation>
</message>
<message>
<source>Capture</source>
<translation>저장</translation>
</message>
<message>
<source>Keep every number of this step</source>
<translation>이 단계의 모든 숫자 보관</translation>
</message>
<message>
<source>Reopen</source>
<translation>다시 열기</translation>
</message>
<message>
<source>Show the selected snapshot's model and numbers</source>
<translation>선택한 스냅샷의 모델과 숫자 표시</translation>
</message>
<message>
<source>Delete the selected snapshots</source>
<translation>선택한 스냅샷 삭제</translation>
</message>
<message>
<source>The snapshots. F2 renames one.</source>
<translation>스냅샷 목록입니다. F2로 이름을 바꿉니다.</translation>
</message>
<message>
<source>A note on the selected snapshot</source>
<translation>선택한 스냅샷의 메모</translation>
</message>
<message>
<source>Note</source>
<translation>메모</translation>
</message>
<message>
<source>Compare</source>
<translation>비교</translation>
</message>
<message>
<source>Compare two selected snapshots, or one with what is on show</source>
<translation>선택한 두 스냅샷을, 또는 하나와 현재 화면을 비교</translation>
</message>
<message>
<source>A snapshot keeps every number of this step, with the project. Capture one, change something, and compare.</source>
<translation>스냅샷은 이 단계의 모든 숫자를 프로젝트에 보관합니다. 하나 저장하고, 무언가 바꾼 뒤 비교해 보세요.</translation>
</message>
<message>
<source>A marked line is no longer allowed, so the stored numbers cannot be shown.</source>
<translation>표시된 줄은 더 이상 허용되지 않아 저장된 숫자를 보여 줄 수 없습니다.</translation>
</message>
<message>
<source>Capture a snapshot</source>
<translation>스냅샷 저장</translation>
</message>
<message>
<source>Reopen a snapshot</source>
<translation>스냅샷 다시 열기</translation>
</message>
<message>
<source>Delete snapshots</source>
<translation>스냅샷 삭제</translation>
</message>
<message>
<source>Change a note</source>
<translation>메모 수정</translation>
</message>
<message>
<source>Rename a snapshot</source>
<translation>스냅샷 이름 바꾸기</translation>
</message>
<message>
<source>This step</source>
<translation>이 단계</translation>
</message>
<message>
<source>The table of ∂C_k/∂s_t</source>
<translation>∂C_k/∂s_t 표</translation>
</message>
<message>
<source>By loss</source>
<translation>손실별</translation>
</message>
<message>
<source>The one loss to follow back</source>
<translation>되짚어 볼 손실</translation>
</message>
<message>
<source>Each row is multiplied by its weight in {output}, which may be 0.</source>
<translation>각 행에는 {output}에서의 가중치가 곱해지며, 그 값은 0일 수도 있습니다.</translation>
</message>
<message>
<source>Working it out…</source>
<translation>계산 중…</translation>
</message>
<message>
<source>What the table shows</source>
<translation>표의 의미</translation>
</message>
<message>
<source>follow loss</source>
<translation>추적할 손실</translation>
</message>
<message>
<source>Each column's terms add up to δ. They have signs and can cancel, so their norms do not.</source>
<translation>각 열의 항을 더하면 δ입니다. 항에는 부호가 있어 상쇄될 수 있으므로 노름은 더해지지 않습니다.</translation>
</message>
<message>
<source>The output adds up no loss for each step, so all of δ is one term, “other”.</source>
<translation>출력이 시점별 손실의 합이 아니므로 δ 전체가 “기타” 항 하나입니다.</translation>
</message>
<message>
<source>Truncation drops the hatched terms.</source>
<translation>절단하면 빗금 친 항이 빠집니다.</translation>
</message>
<message>
<source>Click a row to follow that loss back on the Timeline and under Norms.</source>
<translation>행을 클릭하면 타임라인과 노름 창에서 그 손실을 되짚습니다.</translation>
</message>
<message>
<source>Norms</source>
<translation>노름</translation>
</message>
<message>
<source>The scale of the recurrent weights</source>
<translation>순환 가중치의 배율</translation>
</message>
<message>
<source>The largest norm of the gradient that an update uses</source>
<translation>갱신에 쓰는 기울기 노름의 상한</translation>
</message>
<message>
<source>off</source>
<translation>끔</translation>
</message>
<message>
<source>Pin</source>
<translation>고정</translation>
</message>
<message>
<source>Keep this curve, to compare with other settings and models</source>
<translation>다른 설정이나 모델과 비교하도록 이 곡선 유지</translation>
</message>
<message>
<source>Unpin all</source>
<translation>모두 해제</translation>
</message>
<message>
<source>Remove the pinned curves</source>
<translation>고정한 곡선 제거</translation>
</message>
<message>
<source>Scale the weights</source>
<translation>가중치 배율 조정</translation>
</message>
<message>
<source>Clip</source>
<translation>클리핑</translation>
</message>
<message>
<source>Untitled</source>
<translation>제목 없음</translation>
</message>
<message>
<source>The norm of δ</source>
<translation>δ의 노름</translation>
</message>
<message>
<source>Each step's Jacobian</source>
<translation>시점별 야코비안</translation>
</message>
<message>
<source>scale of W</source>
<translation>W 배율</translation>
</message>
<message>
<source>clip</source>
<translation>클리핑</translation>
</message>
<message>
<source>‖∂{output}/∂{name}‖: {full} in full, {cut} truncated.</source>
<translation>‖∂{output}/∂{name}‖: 전체 {full}, 절단 {cut}.</translation>
</message>
<message>
<source>Clipped: the gradient's norm is {norm}, so it is multiplied by {scale}.</source>
<translation>클리핑: 기울기의 노름이 {norm}이므로 {scale}을(를) 곱합니다.</translation>
</message>
<message>
<source>The whole backward pass, on a log axis. Where a step's Jacobian is below 1, what it carries back must shrink.</source>
<translation>역전파 전체를 로그 축에 그렸습니다. 한 시점의 야코비안이 1보다 작으면 그 시점이 넘겨주는 몫은 반드시 줄어듭니다.</translation>
</message>
<message>
<source>‖δ‖ of {state}</source>
<translation>{state}의 ‖δ‖</translation>
</message>
<message>
<source>truncated: a loss reaches {steps} steps</source>
<translation>절단: 손실이 {steps}시점까지 도달</translation>
</message>
<message>
<source>from loss {k} alone</source>
<translation>손실 {k}만</translation>
</message>
<message>
<source>every {count} steps</source>
<translation>{count}시점마다</translation>
</message>
<message>
<source>share of saturated units</source>
<translation>포화된 유닛의 비율</translation>
</message>
<message>
<source>after clipping</source>
<translation>클리핑 후</translation>
</message>
<message>
<source>Shares</source>
<translation>기여분</translation>
</message>
<message>
<source>A parameter that all steps share</source>
<translation>모든 시점이 공유하는 매개변수</translation>
</message>
<message>
<source>Each step's share</source>
<translation>시점별 기여분</translation>
</message>
<message>
<source>This step's share</source>
<translation>이 시점의 기여분</translation>
</message>
<message>
<source>shares of</source>
<translation>매개변수</translation>
</message>
<message>
<source>share of t = {t}</source>
<translation>t = {t}의 기여분</translation>
</message>
<message>
<source>sum, t = {first}…{last}</source>
<translation>합, t = {first}…{last}</translation>
</message>
<message>
<source>‖share‖</source>
<translation>‖기여분‖</translation>
</message>
<message>
<source>‖running sum‖</source>
<translation>‖누적 합‖</translation>
</message>
<message>
<source>No parameter is shared by the steps.</source>
<translation>시점들이 공유하는 매개변수가 없습니다.</translation>
</message>
<message>
<source>truncated</source>
<translation>절단됨</translation>
</message>
<message>
<source>The steps of the sequence</source>
<translation>시퀀스의 시점</translation>
</message>
<message>
<source>norm</source>
<translation>노름</translation>
</message>
<message>
<source>δ first underflows at t = {t}.</source>
<translation>δ가 t = {t}에서 처음 언더플로합니다.</translation>
</message>
<message>
<source>δ first overflows at t = {t}.</source>
<translation>δ가 t = {t}에서 처음 오버플로합니다.</translation>
</message>
<message>
<source>No sequence in this model has a gradient.</source>
<translation>이 모델에는 기울기가 있는 시퀀스가 없습니다.</translation>
</message>
<message>
<source>The sequence whose δ is shown</source>
<translation>δ를 표시할 시퀀스</translation>
</message>
<message>
<source>The sequence of losses</source>
<translation>손실 시퀀스</translation>
</message>
<message>
<source>The length of the sequence</source>
<translation>시퀀스 길이</translation>
</message>
<message>
<source>How many steps from its own a loss reaches</source>
<translation>손실이 자기 시점에서 몇 시점까지 도달하는지</translation>
</message>
<message>
<source>δ of</source>
<translation>δ 대상</translation>
</message>
<message>
<source>loss</source>
<translation>손실</translation>
</message>
<message>
<source>truncate</source>
<translation>절단</translation>
</message>
<message>
<source>This pane follows δ through the steps of a recurrent network, and this model has no steps. Open a lesson under “Through time”, or write a state such as s[t] = tanh(W @ s[t-1] + x[t]).</source>
<translation>이 창은 순환 신경망의 시점을 따라 δ를 보여 주는데, 이 모델에는 시점이 없습니다. “시간을 따라”의 강의를 열거나 s[t] = tanh(W @ s[t-1] + x[t]) 같은 상태를 작성하세요.</translation>
</message>
<message>
<source>The timeline appears when the output can be computed.</source>
<translation>출력을 계산할 수 있으면 타임라인이 나타납니다.</translation>
</message>
<message>
<source>The sequence is empty, so there are no steps to show.</source>
<translation>시퀀스가 비어 있어 표시할 시점이 없습니다.</translation>
</message>
<message>
<source>Set the length</source>
<translation>길이 설정</translation>
</message>
<message>
<source>Truncate</source>
<translation>절단</translation>
</message>
<message>
<source>own loss</source>
<translation>자기 손실</translation>
</message>
<message>
<source>from step t{shift:+d}</source>
<translation>시점 t{shift:+d}에서</translation>
</message>
<message>
<source>within this step</source>
<translation>이 시점 안에서</translation>
</message>
<message>
<source>Timeline</source>
<translation>타임라인</translation>
</message>
<message>
<source>The recurrence of δ</source>
<translation>δ의 점화식</translation>
</message>
<message>
<source>These terms split δ by wire. The table splits it by loss.</source>
<translation>이 항들은 δ를 연결선별로 나눕니다. 표는 손실별로 나눕니다.</translation>
</message>
<message>
<source>from the future</source>
<translation>미래에서</translation>
</message>
<message>
<source>from the past</source>
<translation>과거에서</translation>
</message>
<message>
<source>state {name}</source>
<translation>상태 {name}</translation>
</message>
<message>
<source>= own loss</source>
<translation>= 자기 손실</translation>
</message>
<message>
<source>after the activation</source>
<translation>활성화 후</translation>
</message>
<message>
<source>before the activation</source>
<translation>활성화 전</translation>
</message>
<message>
<source>word</source>
<translation>단어</translation>
</message>
<message>
<source>output {name}</source>
<translation>출력 {name}</translation>
</message>
<message>
<source>not in {output}</source>
<translation>{output}에 없음</translation>
</message>
<message>
<source>own loss {name}</source>
<translation>자기 손실 {name}</translation>
</message>
<message>
<source>remaining cost</source>
<translation>남은 비용</translation>
</message>
<message>
<source>+ from the future</source>
<translation>+ 미래에서</translation>
</message>
<message>
<source>+ from the past</source>
<translation>+ 과거에서</translation>
</message>
<message>
<source>of which other</source>
<translation>그중 기타</translation>
</message>
<message>
<source>δ truncated to {steps}</source>
<translation>{steps}(으)로 절단한 δ</translation>
</message>
<message>
<source>The output does not depend on this sequence, so δ is 0.</source>
<translation>출력이 이 시퀀스에 의존하지 않으므로 δ는 0입니다.</translation>
</message>
<message>
<source>It looks pale, as all steps share one scale: ±{size}.</source>
<translation>모든 시점이 같은 색 눈금(±{size})을 쓰므로 옅게 보입니다.</translation>
</message>
<message>
<source>input {name}</source>
<translation>입력 {name}</translation>
</message>
<message>
<source>Click a column's δ to fill in its numbers.</source>
<translation>열의 δ를 클릭하면 숫자가 채워집니다.</translation>
</message>
<message>
<source>The headings do not say which columns go to which input. Type them below.</source>
<translation>머리글만으로는 어느 열이 어느 입력으로 가는지 알 수 없습니다. 아래에 입력하세요.</translation>
</message>
<message>
<source>Data</source>
<translation>데이터</translation>
</message>
<message>
<source>Import…</source>
<translation>가져오기…</translation>
</message>
<message>
<source>Read a corpus, a text or a table of numbers</source>
<translation>말뭉치, 텍스트 또는 숫자 표 읽기</translation>
</message>
<message>
<source>Starter corpus</source>
<translation>기본 말뭉치</translation>
</message>
<message>
<source>Add the sentences that are built in</source>
<translation>내장된 문장 추가</translation>
</message>
<message>
<source>Download…</source>
<translation>내려받기…</translation>
</message>
<message>
<source>Fetch a public corpus</source>
<translation>공개 말뭉치 내려받기</translation>
</message>
<message>
<source>Word vectors…</source>
<translation>단어 벡터…</translation>
</message>
<message>
<source>Start training from a file of word vectors</source>
<translation>단어 벡터 파일에서 학습 시작</translation>
</message>
<message>
<source>Export…</source>
<translation>내보내기…</translation>
</message>
<message>
<source>Write the training sentences as CoNLL</source>
<translation>학습 문장을 CoNLL로 저장</translation>
</message>
<message>
<source>Remove</source>
<translation>제거</translation>
</message>
<message>
<source>Remove the selected sentences</source>
<translation>선택한 문장 제거</translation>
</message>
<message>
<source>The kinds of entity to learn, such as PER, LOC; empty for all</source>
<translation>학습할 개체 유형(예: PER, LOC). 비우면 전부</translation>
</message>
<message>
<source>all types</source>
<translation>모든 유형</translation>
</message>
<message>
<source>The training set</source>
<translation>학습 세트</translation>
</message>
<message>
<source>Change the training data</source>
<translation>학습 데이터 변경</translation>
</message>
<message>
<source>Set a training option</source>
<translation>학습 옵션 설정</translation>
</message>
<message>
<source>No word vectors</source>
<translation>단어 벡터 해제</translation>
</message>
<message>
<source>{count} rows</source>
<translation>{count}행</translation>
</message>
<message>
<source>Sentences to train on: {train}. Held out: {held}</source>
<translation>학습 문장: {train}. 검증 문장: {held}</translation>
</message>
<message>
<source>Open a sentence</source>
<translation>문장 열기</translation>
</message>
<message>
<source>Export the training sentences</source>
<translation>학습 문장 내보내기</translation>
</message>
<message>
<source>Import a CSV file with a row for each example.</source>
<translation>예제마다 한 행인 CSV 파일을 가져오세요.</translation>
</message>
<message>
<source>This input's columns, by heading or number</source>
<translation>이 입력의 열(머리글 또는 번호)</translation>
</message>
<message>
<source>Import training data</source>
<translation>학습 데이터 가져오기</translation>
</message>
<message>
<source>Word vectors</source>
<translation>단어 벡터</translation>
</message>
<message>
<source>Saved {name}.</source>
<translation>저장했습니다: {name}</translation>
</message>
<message>
<source>Western European</source>
<translation>서유럽어</translation>
</message>
<message>
<source>Central European</source>
<translation>중앙 유럽어</translation>
</message>
<message>
<source>Cyrillic</source>
<translation>키릴 문자</translation>
</message>
<message>
<source>Greek</source>
<translation>그리스어</translation>
</message>
<message>
<source>Turkish</source>
<translation>튀르키예어</translation>
</message>
<message>
<source>Hebrew</source>
<translation>히브리어</translation>
</message>
<message>
<source>Arabic</source>
<translation>아랍어</translation>
</message>
<message>
<source>Baltic</source>
<translation>발트어</translation>
</message>
<message>
<source>Thai</source>
<translation>태국어</translation>
</message>
<message>
<source>Korean</source>
<translation>한국어</translation>
</message>
<message>
<source>Japanese</source>
<translation>일본어</translation>
</message>
<message>
<source>Simplified Chinese</source>
<translation>중국어 간체</translation>
</message>
<message>
<source>Traditional Chinese</source>
<translation>중국어 번체</translation>
</message>
<message>
<source>{format} · {sentences:,} sentences · {tokens:,} tokens</source>
<translation>{format} · 문장 {sentences:,}개 · 토큰 {tokens:,}개</translation>
</message>
<message>
<source>Progress</source>
<translation>진행 상황</translation>
</message>
<message>
<source>Import {file}</source>
<translation>{file} 가져오기</translation>
</message>
<message>
<source>Pick the file's encoding if its letters look wrong</source>
<translation>글자가 깨져 보이면 파일의 인코딩을 고르세요</translation>
</message>
<message>
<source>Detect</source>
<translation>자동 감지</translation>
</message>
<message>
<source>The first sentences, with their entities</source>
<translation>처음 몇 문장과 개체</translation>
</message>
<message>
<source>The column that holds the tags</source>
<translation>태그가 있는 열</translation>
</message>
<message>
<source>Pick one</source>
<translation>하나를 고르세요</translation>
</message>
<message>
<source>Names of the tags 0, 1, 2…, between commas</source>
<translation>태그 0, 1, 2…의 이름(쉼표로 구분)</translation>
</message>
<message>
<source>Learn from these</source>
<translation>이 문장으로 학습</translation>
</message>
<message>
<source>Measure the model on these, never learn them</source>
<translation>학습하지 않고 평가에만 사용</translation>
</message>
<message>
<source>Import</source>
<translation>가져오기</translation>
</message>
<message>
<source>Use these sentences</source>
<translation>이 문장 사용</translation>
</message>
<message>
<source>Close without importing</source>
<translation>가져오지 않고 닫기</translation>
</message>
<message>
<source>Use as</source>
<translation>용도</translation>
</message>
<message>
<source>Reading {file}…</source>
<translation>{file} 읽는 중…</translation>
</message>
<message>
<source>This cannot be imported as it is</source>
<translation>이대로는 가져올 수 없습니다</translation>
</message>
<message>
<source>{format} · 1 sentence · {tokens:,} tokens</source>
<translation>{format} · 문장 1개 · 토큰 {tokens:,}개</translation>
</message>
<message>
<source>{size} · {entities:,} entities</source>
<translation>{size} · 개체 {entities:,}개</translation>
</message>
<message>
<source>Download public data</source>
<translation>공개 데이터 내려받기</translation>
</message>
<message>
<source>Stop this download</source>
<translation>내려받기 중지</translation>
</message>
<message>
<source>Close</source>
<translation>닫기</translation>
</message>
<message>
<source>Close without choosing</source>
<translation>선택하지 않고 닫기</translation>
</message>
<message>
<source>{size:.1f} MB</source>
<translation>{size:.1f} MB</translation>
</message>
<message>
<source>&amp;Training set</source>
<translation>학습 세트(&amp;T)</translation>
</message>
<message>
<source>&amp;Held-out set</source>
<translation>검증 세트(&amp;H)</translation>
</message>
<message>
<source>Tag column</source>
<translation>태그 열</translation>
</message>
<message>
<source>Tag names</source>
<translation>태그 이름</translation>
</message>
<message>
<source>Encoding</source>
<translation>인코딩</translation>
</message>
<message>
<source>The tags are numbers, up to {highest}. Type their names in order, from 0.</source>
<translation>태그가 {highest}까지의 숫자입니다. 0부터 순서대로 이름을 입력하세요.</translation>
</message>
<message>
<source>and {count} more types</source>
<translation>그 외 유형 {count}개</translation>
</message>
<message>
<source>No word is tagged as an entity.</source>
<translation>개체로 태그된 단어가 없습니다.</translation>
</message>
<message>
<source>{size}, downloaded</source>
<translation>{size}, 내려받음</translation>
</message>
<message>
<source>Use</source>
<translation>사용</translation>
</message>
<message>
<source>Download</source>
<translation>내려받기</translation>
</message>
<message>
<source>F1 {f1}, precision {precision}, recall {recall}</source>
<translation>F1 {f1}, 정밀도 {precision}, 재현율 {recall}</translation>
</message>
<message>
<source>Mistakes</source>
<translation>오답</translation>
</message>
<message>
<source>The worst mistakes</source>
<translation>가장 심한 오답</translation>
</message>
<message>
<source>Words by label (rows) and by guess (columns).</source>
<translation>레이블(행)과 예측(열)별 단어 수입니다.</translation>
</message>
<message>
<source>This needs a trained tagger, and sentences under Data.</source>
<translation>학습된 태거와 데이터 창의 문장이 필요합니다.</translation>
</message>
<message>
<source>On {count} held-out sentences</source>
<translation>검증 문장 {count}개 기준</translation>
</message>
<message>
<source>On {count} training sentences, which flatters it</source>
<translation>학습 문장 {count}개 기준이라 실제보다 높게 나옵니다</translation>
</message>
<message>
<source>The most confident mistakes. Click one to step through it.</source>
<translation>가장 확신한 오답입니다. 클릭하면 단계별로 볼 수 있습니다.</translation>
</message>
<message>
<source>auto</source>
<translation>자동</translation>
</message>
<message>
<source>The optimizer</source>
<translation>최적화 방법</translation>
</message>
<message>
<source>The rate of the model's dropout nodes</source>
<translation>모델의 dropout 노드 비율</translation>
</message>
<message>
<source>The same seed gives the same run</source>
<translation>시드가 같으면 결과도 같습니다</translation>
</message>
<message>
<source>rate</source>
<translation>학습률</translation>
</message>
<message>
<source>batch</source>
<translation>배치</translation>
</message>
<message>
<source>epochs</source>
<translation>에폭</translation>
</message>
<message>
<source>decay</source>
<translation>감쇠</translation>
</message>
<message>
<source>The learning rate. It can change in mid-run</source>
<translation>학습률입니다. 학습 도중에도 바꿀 수 있습니다</translation>
</message>
<message>
<source>Examples in one update</source>
<translation>한 번 갱신에 쓰는 예제 수</translation>
</message>
<message>
<source>Passes over the data</source>
<translation>데이터를 반복하는 횟수</translation>
</message>
<message>
<source>Weight decay</source>
<translation>가중치 감쇠</translation>
</message>
<message>
<source>The largest norm of the gradient</source>
<translation>기울기 노름의 상한</translation>
</message>
<message>
<source>Cut the backward pass every so many steps, while the state passes on</source>
<translation>상태는 넘기면서 역전파를 이 시점 수마다 끊습니다</translation>
</message>
<message>
<source>method</source>
<translation>방법</translation>
</message>
<message>
<source>dropout</source>
<translation>드롭아웃</translation>
</message>
<message>
<source>seed</source>
<translation>시드</translation>
</message>
<message>
<source>Set the seed</source>
<translation>시드 설정</translation>
</message>
<message>
<source>Not available: {reason}</source>
<translation>사용할 수 없음: {reason}</translation>
</message>
<message>
<source>Falling rate</source>
<translation>학습률 감소</translation>
</message>
<message>
<source>The rate falls to 0 over the run</source>
<translation>학습이 진행되며 학습률이 0까지 줄어듭니다</translation>
</message>
<message>
<source>Leave the word vectors alone</source>
<translation>단어 벡터를 바꾸지 않습니다</translation>
</message>
<message>
<source>Otherwise a trained model starts again from its seed</source>
<translation>끄면 학습된 모델도 시드에서 다시 시작합니다</translation>
</message>
<message>
<source>entity F1</source>
<translation>개체 F1</translation>
</message>
<message>
<source>gradient norm</source>
<translation>기울기 노름</translation>
</message>
<message>
<source>update ÷ weight</source>
<translation>갱신량 ÷ 가중치</translation>
</message>
<message>
<source>training</source>
<translation>학습</translation>
</message>
<message>
<source>held out</source>
<translation>검증</translation>
</message>
<message>
<source>Loss {first} → {last}.</source>
<translation>손실 {first} → {last}.</translation>
</message>
<message>
<source>It rose: try a smaller rate.</source>
<translation>손실이 늘었습니다. 학습률을 낮춰 보세요.</translation>
</message>
<message>
<source>Click a point on a curve to step through that update.</source>
<translation>곡선의 한 점을 클릭하면 그 갱신을 단계별로 볼 수 있습니다.</translation>
</message>
<message>
<source>With no data of your own, it trains on the starter corpus.</source>
<translation>데이터가 없으면 기본 말뭉치로 학습합니다.</translation>
</message>
<message>
<source>Stopped at {done} of {total}.</source>
<translation>{total}번 중 {done}번에서 멈췄습니다.</translation>
</message>
<message>
<source>Held-out F1 {f1}.</source>
<translation>검증 F1 {f1}.</translation>
</message>
<message>
<source>Larger sizes or more data would raise it.</source>
<translation>크기를 키우거나 데이터를 늘리면 올라갑니다.</translation>
</message>
<message>
<source>Training</source>
<translation>학습</translation>
</message>
<message>
<source>Start, pause or resume training</source>
<translation>학습 시작, 일시 정지 또는 재개</translation>
</message>
<message>
<source>One update</source>
<translation>한 번 갱신</translation>
</message>
<message>
<source>Take one update, and pause</source>
<translation>한 번 갱신하고 일시 정지</translation>
</message>
<message>
<source>End the run, and keep its weights</source>
<translation>학습을 끝내고 가중치 유지</translation>
</message>
<message>
<source>How far the run is</source>
<translation>학습 진행률</translation>
</message>
<message>
<source>What is plotted</source>
<translation>그릴 내용</translation>
</message>
<message>
<source>The run that a click lands in</source>
<translation>클릭했을 때 들어갈 실행</translation>
</message>
<message>
<source>The share of a curve that is averaged</source>
<translation>평균을 내는 곡선의 비율</translation>
</message>
<message>
<source>raw</source>
<translation>원본</translation>
</message>
<message>
<source>log</source>
<translation>로그</translation>
</message>
<message>
<source>A logarithmic axis</source>
<translation>로그 축</translation>
</message>
<message>
<source>The update to land in</source>
<translation>들어갈 갱신</translation>
</message>
<message>
<source>The example of its batch</source>
<translation>그 배치의 예제</translation>
</message>
<message>
<source>Forget</source>
<translation>지우기</translation>
</message>
<message>
<source>Remove this run's curves</source>
<translation>이 실행의 곡선 제거</translation>
</message>
<message>
<source>Training curves</source>
<translation>학습 곡선</translation>
</message>
<message>
<source>smooth</source>
<translation>평활</translation>
</message>
<message>
<source>example</source>
<translation>예제</translation>
</message>
<message>
<source>Sample: {text}</source>
<translation>샘플: {text}</translation>
</message>
<message>
<source>Update {done} of {total}, about {seconds} s left</source>
<translation>{total}회 중 {done}회 갱신, 약 {seconds}초 남음</translation>
</message>
<message>
<source>Sentences to train on, under Data: {count}.</source>
<translation>데이터 창의 학습 문장: {count}개.</translation>
</message>
<message>
<source>Forget a run</source>
<translation>실행 지우기</translation>
</message>
<message>
<source>Load a table of numbers under Data first.</source>
<translation>먼저 데이터 창에서 숫자 표를 불러오세요.</translation>
</message>
<message>
<source>Pause</source>
<translation>일시 정지</translation>
</message>
<message>
<source>Resume</source>
<translation>재개</translation>
</message>
<message>
<source>α in θ ← θ − α∇J</source>
<translation>θ ← θ − α∇J의 α</translation>
</message>
<message>
<source>The seed of all that is random</source>
<translation>모든 난수의 시드</translation>
</message>
<message>
<source>Learning rate</source>
<translation>학습률</translation>
</message>
<message>
<source>Seed</source>
<translation>시드</translation>
</message>
<message>
<source>Set {name}</source>
<translation>{name} 설정</translation>
</message>
<message>
<source>Click a node to see and edit its numbers.</source>
<translation>노드를 클릭하면 숫자를 보고 편집할 수 있습니다.</translation>
</message>
<message>
<source>The whole model</source>
<translation>모델 전체</translation>
</message>
<message>
<source>Set the rate</source>
<translation>학습률 설정</translation>
</message>
<message>
<source>A named size or setting</source>
<translation>이름이 있는 크기 또는 설정</translation>
</message>
<message>
<source>The slices. Click one to see its numbers.</source>
<translation>슬라이스입니다. 하나를 클릭하면 그 숫자가 보입니다.</translation>
</message>
<message>
<source>The index along axis {axis}</source>
<translation>축 {axis}의 인덱스</translation>
</message>
<message>
<source>Slice</source>
<translation>슬라이스</translation>
</message>
<message>
<source>These numbers do not fit into the slice from that cell on.</source>
<translation>이 숫자들은 그 칸부터 슬라이스에 들어가지 않습니다.</translation>
</message>
<message>
<source>Value or gradient</source>
<translation>값 또는 기울기</translation>
</message>
<message>
<source>Value</source>
<translation>값</translation>
</message>
<message>
<source>Gradient after the whole pass</source>
<translation>역전파가 끝난 뒤의 기울기</translation>
</message>
<message>
<source>The shape, such as 3 × 2; empty for a scalar</source>
<translation>모양(예: 3 × 2). 스칼라는 비워 둡니다</translation>
</message>
<message>
<source>Frozen</source>
<translation>고정</translation>
</message>
<message>
<source>Updates leave a frozen parameter alone</source>
<translation>고정된 매개변수는 갱신되지 않습니다</translation>
</message>
<message>
<source>How new numbers are drawn</source>
<translation>새 숫자를 뽑는 방법</translation>
</message>
<message>
<source>What the drawn numbers are multiplied by</source>
<translation>뽑은 숫자에 곱할 값</translation>
</message>
<message>
<source>The seed of this node's numbers</source>
<translation>이 노드 숫자의 시드</translation>
</message>
<message>
<source>The size of the nudge</source>
<translation>움직일 크기</translation>
</message>
<message>
<source>Nudge this entry</source>
<translation>이 원소 살짝 움직이기</translation>
</message>
<message>
<source>Compare gradient × ε with the real change</source>
<translation>기울기 × ε을 실제 변화와 비교</translation>
</message>
<message>
<source>Edit values</source>
<translation>값 편집</translation>
</message>
<message>
<source>Change the shape</source>
<translation>모양 바꾸기</translation>
</message>
<message>
<source>Draw new numbers</source>
<translation>새 숫자 뽑기</translation>
</message>
<message>
<source>Load numbers</source>
<translation>숫자 불러오기</translation>
</message>
<message>
<source>Predicted: {gradient} × {epsilon} = {predicted}
Real change of {output}: {actual}</source>
<translation>예측: {gradient} × {epsilon} = {predicted}
{output}의 실제 변화: {actual}</translation>
</message>
<message>
<source>Shape</source>
<translation>모양</translation>
</message>
<message>
<source>There is no gradient here.</source>
<translation>여기에는 기울기가 없습니다.</translation>
</message>
<message>
<source>Waits for an input.</source>
<translation>입력을 기다립니다.</translation>
</message>
<message>
<source>A shape is written like 3, or 3 × 2.</source>
<translation>모양은 3 또는 3 × 2처럼 씁니다.</translation>
</message>
<message>
<source>Arrays</source>
<translation>배열</translation>
</message>
<message>
<source>Load…</source>
<translation>불러오기…</translation>
</message>
<message>
<source>Read a .npy or .csv file</source>
<translation>.npy 또는 .csv 파일 읽기</translation>
</message>
<message>
<source>Draw</source>
<translation>뽑기</translation>
</message>
<message>
<source>Replace the numbers with seeded ones</source>
<translation>시드로 뽑은 숫자로 바꾸기</translation>
</message>
<message>
<source>Nothing matches.</source>
<translation>맞는 항목이 없습니다.</translation>
</message>
<message>
<source>Find a command, a control or a lesson</source>
<translation>명령, 컨트롤 또는 강의 찾기</translation>
</message>
<message>
<source>More</source>
<translation>더 보기</translation>
</message>
<message>
<source>More panes</source>
<translation>다른 창</translation>
</message>
<message>
<source>no input or parameter is called {name}; drop the file on a card</source>
<translation>이름이 {name}인 입력이나 파라미터가 없습니다. 파일을 카드 위에 놓으세요</translation>
</message>
<message>
<source>this card is computed; drop the file on an input or a parameter</source>
<translation>이 카드는 계산되는 값입니다. 파일을 입력이나 파라미터 위에 놓으세요</translation>
</message>
<message>
<source>New numbers for {names}.</source>
<translation>{names}에 새 숫자를 넣었습니다.</translation>
</message>
<message>
<source>The others get small, round numbers.</source>
<translation>나머지에는 작고 간단한 숫자가 들어갑니다.</translation>
</message>
<message>
<source>How many different worksheets?</source>
<translation>연습지를 몇 종류 만들까요?</translation>
</message>
<message>
<source>The first has this model's numbers</source>
<translation>첫 장에는 이 모델의 숫자 사용</translation>
</message>
<message>
<source>This is too large: {cause}.</source>
<translation>너무 큽니다: {cause}.</translation>
</message>
<message>
<source>The equations have an error. Mend or undo it before you export.</source>
<translation>수식에 오류가 있습니다. 내보내기 전에 고치거나 실행을 취소하세요.</translation>
</message>
<message>
<source>This model has no timeline.</source>
<translation>이 모델에는 타임라인이 없습니다.</translation>
</message>
<message>
<source>This export needs a model without problems. Complete the equations first.</source>
<translation>문제가 없는 모델만 이 형식으로 내보낼 수 있습니다. 먼저 수식을 완성하세요.</translation>
</message>
<message>
<source>Exporting…</source>
<translation>내보내는 중…</translation>
</message>
<message>
<source>Export the part in view?</source>
<translation>보이는 부분만 내보낼까요?</translation>
</message>
<message>
<source>value of {name}</source>
<translation>{name}의 값</translation>
</message>
<message>
<source>this step's upstream gradient</source>
<translation>이 단계의 상류 기울기</translation>
</message>
<message>
<source>this step's local gradient</source>
<translation>이 단계의 국소 기울기</translation>
</message>
<message>
<source>this step's downstream gradient</source>
<translation>이 단계의 하류 기울기</translation>
</message>
<message>
<source>There are no training curves yet.</source>
<translation>아직 학습 곡선이 없습니다.</translation>
</message>
<message>
<source>The picture is on the clipboard.</source>
<translation>그림을 클립보드에 복사했습니다.</translation>
</message>
<message>
<source>gradient of {name}</source>
<translation>{name}의 기울기</translation>
</message>
<message>
<source>this step's value</source>
<translation>이 단계의 값</translation>
</message>
<message>
<source>Exported {name}.</source>
<translation>내보냈습니다: {name}</translation>
</message>
<message>
<source>Copied: {name}.</source>
<translation>복사했습니다: {name}</translation>
</message>
<message>
<source>Which tensor?</source>
<translation>어느 텐서를 복사할까요?</translation>
</message>
<message>
<source>Nothing was exported, and any old file is unchanged.</source>
<translation>내보내지 못했습니다. 기존 파일은 그대로입니다.</translation>
</message>
<message>
<source>This is too large for the clipboard. Export it as .npz.</source>
<translation>클립보드에 넣기에는 너무 큽니다. .npz로 내보내세요.</translation>
</message>
<message>
<source>Lessons</source>
<translation>강의</translation>
</message>
<message>
<source>The lessons, in the order of the course</source>
<translation>과정 순서대로 나열한 강의</translation>
</message>
<message>
<source>Open</source>
<translation>열기</translation>
</message>
<message>
<source>Open a copy of this lesson</source>
<translation>이 강의의 사본 열기</translation>
</message>
<message>
<source>Something went wrong. Your document is safe, and can be saved.</source>
<translation>문제가 생겼습니다. 문서는 안전하며 저장할 수 있습니다.</translation>
</message>
<message>
<source>The file cannot be opened.</source>
<translation>파일을 열 수 없습니다.</translation>
</message>
<message>
<source>Export</source>
<translation>내보내기</translation>
</message>
<message>
<source>Open recent</source>
<translation>최근 파일 열기</translation>
</message>
<message>
<source>&amp;Lessons</source>
<translation>강의(&amp;L)</translation>
</message>
<message>
<source>&amp;File</source>
<translation>파일(&amp;F)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>편집(&amp;E)</translation>
</message>
<message>
<source>&amp;Graph</source>
<translation>그래프(&amp;G)</translation>
</message>
<message>
<source>&amp;Run</source>
<translation>실행(&amp;R)</translation>
</message>
<message>
<source>&amp;View</source>
<translation>보기(&amp;V)</translation>
</message>
<message>
<source>&amp;Panes</source>
<translation>창(&amp;P)</translation>
</message>
<message>
<source>&amp;Train</source>
<translation>학습(&amp;T)</translation>
</message>
<message>
<source>E&amp;xport</source>
<translation>내보내기(&amp;X)</translation>
</message>
<message>
<source>New</source>
<translation>새로 만들기</translation>
</message>
<message>
<source>Open…</source>
<translation>열기…</translation>
</message>
<message>
<source>Lesson gallery…</source>
<translation>강의 모음…</translation>
</message>
<message>
<source>Save</source>
<translation>저장</translation>
</message>
<message>
<source>Save as…</source>
<translation>다른 이름으로 저장…</translation>
</message>
<message>
<source>Quit</source>
<translation>끝내기</translation>
</message>
<message>
<source>Undo</source>
<translation>실행 취소</translation>
</message>
<message>
<source>Redo</source>
<translation>다시 실행</translation>
</message>
<message>
<source>Cut</source>
<translation>잘라내기</translation>
</message>
<message>
<source>Copy</source>
<translation>복사</translation>
</message>
<message>
<source>Select all</source>
<translation>모두 선택</translation>
</message>
<message>
<source>Select nothing</source>
<translation>선택 해제</translation>
</message>
<message>
<source>Select the next node</source>
<translation>다음 노드 선택</translation>
</message>
<message>
<source>Select the previous node</source>
<translation>이전 노드 선택</translation>
</message>
<message>
<source>Find a node…</source>
<translation>노드 찾기…</translation>
</message>
<message>
<source>Move left</source>
<translation>왼쪽으로 이동</translation>
</message>
<message>
<source>Move right</source>
<translation>오른쪽으로 이동</translation>
</message>
<message>
<source>Move up</source>
<translation>위로 이동</translation>
</message>
<message>
<source>Move down</source>
<translation>아래로 이동</translation>
</message>
<message>
<source>Add a node…</source>
<translation>노드 추가…</translation>
</message>
<message>
<source>Wire an input…</source>
<translation>입력 연결…</translation>
</message>
<message>
<source>Swap the operation…</source>
<translation>연산 바꾸기…</translation>
</message>
<message>
<source>Differentiate this node</source>
<translation>이 노드를 미분</translation>
</message>
<message>
<source>Freeze or thaw the parameter</source>
<translation>매개변수 고정 또는 해제</translation>
</message>
<message>
<source>Cut or restore the wire's gradient</source>
<translation>연결선의 기울기 차단 또는 복원</translation>
</message>
<message>
<source>Fold or unfold</source>
<translation>접기 또는 펼치기</translation>
</message>
<message>
<source>Make a block…</source>
<translation>블록 만들기…</translation>
</message>
<message>
<source>One card for each equation</source>
<translation>수식마다 카드 하나</translation>
</message>
<message>
<source>Step</source>
<translation>다음</translation>
</message>
<message>
<source>Back</source>
<translation>이전</translation>
</message>
<message>
<source>Step into a folded card</source>
<translation>접힌 카드 안으로 한 단계</translation>
</message>
<message>
<source>Back into a folded card</source>
<translation>접힌 카드 안으로 한 단계 뒤로</translation>
</message>
<message>
<source>The same step at t + 1</source>
<translation>t + 1의 같은 단계</translation>
</message>
<message>
<source>The same step at t − 1</source>
<translation>t − 1의 같은 단계</translation>
</message>
<message>
<source>To the start</source>
<translation>처음으로</translation>
</message>
<message>
<source>To the end</source>
<translation>끝으로</translation>
</message>
<message>
<source>Play or pause</source>
<translation>재생 또는 일시 정지</translation>
</message>
<message>
<source>Faster</source>
<translation>빠르게</translation>
</message>
<message>
<source>Slower</source>
<translation>느리게</translation>
</message>
<message>
<source>Run to the selected node</source>
<translation>선택한 노드까지 실행</translation>
</message>
<message>
<source>Run to the next breakpoint</source>
<translation>다음 중단점까지 실행</translation>
</message>
<message>
<source>Set or clear a breakpoint</source>
<translation>중단점 설정 또는 해제</translation>
</message>
<message>
<source>Stop at the first NaN or infinity</source>
<translation>첫 NaN이나 무한대에서 멈춤</translation>
</message>
<message>
<source>Keep the updated weights</source>
<translation>갱신된 가중치 적용</translation>
</message>
<message>
<source>Fit the graph</source>
<translation>그래프 전체 보기</translation>
</message>
<message>
<source>Zoom in</source>
<translation>확대</translation>
</message>
<message>
<source>Zoom out</source>
<translation>축소</translation>
</message>
<message>
<source>Follow the current step</source>
<translation>현재 단계 따라가기</translation>
</message>
<message>
<source>Unroll in time</source>
<translation>시간에 따라 펼치기</translation>
</message>
<message>
<source>Gradients as rows (Jacobian form)</source>
<translation>기울기를 행으로 (야코비안 형식)</translation>
</message>
<message>
<source>Find a command…</source>
<translation>명령 찾기…</translation>
</message>
<message>
<source>Dark theme</source>
<translation>어두운 테마</translation>
</message>
<message>
<source>Present, in large type</source>
<translation>큰 글씨로 발표</translation>
</message>
<message>
<source>The lesson's guidance</source>
<translation>강의 안내</translation>
</message>
<message>
<source>Reset the layout</source>
<translation>배치 초기화</translation>
</message>
<message>
<source>Train this model</source>
<translation>이 모델 학습</translation>
</message>
<message>
<source>Start, pause or resume</source>
<translation>시작, 일시 정지 또는 재개</translation>
</message>
<message>
<source>Take one update</source>
<translation>한 번 갱신</translation>
</message>
<message>
<source>Stop training</source>
<translation>학습 중지</translation>
</message>
<message>
<source>Snapshot as JSON or NPZ…</source>
<translation>스냅샷을 JSON 또는 NPZ로…</translation>
</message>
<message>
<source>Values and gradients as CSV…</source>
<translation>값과 기울기를 CSV로…</translation>
</message>
<message>
<source>Training curves as CSV…</source>
<translation>학습 곡선을 CSV로…</translation>
</message>
<message>
<source>Picture of the graph…</source>
<translation>그래프 그림…</translation>
</message>
<message>
<source>Picture of this step…</source>
<translation>이 단계의 그림…</translation>
</message>
<message>
<source>Picture of the timeline…</source>
<translation>타임라인 그림…</translation>
</message>
<message>
<source>Picture of the training curves…</source>
<translation>학습 곡선 그림…</translation>
</message>
<message>
<source>PDF with a page for each step…</source>
<translation>단계마다 한 쪽인 PDF…</translation>
</message>
<message>
<source>Web page that steps through the pass…</source>
<translation>단계별로 넘겨 보는 웹 페이지…</translation>
</message>
<message>
<source>Derivation as LaTeX…</source>
<translation>유도 과정을 LaTeX로…</translation>
</message>
<message>
<source>Worksheets with an answer key…</source>
<translation>연습지와 정답…</translation>
</message>
<message>
<source>NumPy script…</source>
<translation>NumPy 스크립트…</translation>
</message>
<message>
<source>PyTorch module…</source>
<translation>PyTorch 모듈…</translation>
</message>
<message>
<source>Copy a picture of the graph</source>
<translation>그래프 그림 복사</translation>
</message>
<message>
<source>Copy a picture of this step</source>
<translation>이 단계의 그림 복사</translation>
</message>
<message>
<source>Copy a picture of the timeline</source>
<translation>타임라인 그림 복사</translation>
</message>
<message>
<source>Copy a picture of the training curves</source>
<translation>학습 곡선 그림 복사</translation>
</message>
<message>
<source>Copy a tensor as NumPy…</source>
<translation>텐서를 NumPy로 복사…</translation>
</message>
<message>
<source>Copy a tensor as LaTeX…</source>
<translation>텐서를 LaTeX로 복사…</translation>
</message>
<message>
<source>Copy a tensor for a spreadsheet…</source>
<translation>텐서를 스프레드시트용으로 복사…</translation>
</message>
<message>
<source>Hide the guidance (F1)</source>
<translation>안내 숨기기 (F1)</translation>
</message>
<message>
<source>Computing</source>
<translation>계산 중</translation>
</message>
<message>
<source>Stop computing, and take the change back</source>
<translation>계산을 멈추고 변경 되돌리기</translation>
</message>
<message>
<source>Esc or Shift+F5 ends the presentation.</source>
<translation>Esc 또는 Shift+F5로 발표를 끝냅니다.</translation>
</message>
<message>
<source>Save the changes to “{name}”?</source>
<translation>“{name}”의 변경 내용을 저장할까요?</translation>
</message>
<message>
<source>Autosave failed: {cause}</source>
<translation>자동 저장 실패: {cause}</translation>
</message>
<message>
<source>“{name}” has been changed by another window or program.</source>
<translation>다른 창이나 프로그램이 “{name}” 파일을 바꿨습니다.</translation>
</message>
<message>
<source>If you replace it, that version is kept beside it.</source>
<translation>바꾸면 그 버전은 같은 폴더에 따로 보관됩니다.</translation>
</message>
<message>
<source>Replace</source>
<translation>바꾸기</translation>
</message>
<message>
<source>“{name}” exists. Replace it?</source>
<translation>“{name}” 파일이 이미 있습니다. 바꿀까요?</translation>
</message>
<message>
<source>Save the project</source>
<translation>프로젝트 저장</translation>
</message>
<message>
<source>Projects</source>
<translation>프로젝트</translation>
</message>
<message>
<source>Models</source>
<translation>모델</translation>
</message>
<message>
<source>All files</source>
<translation>모든 파일</translation>
</message>
<message>
<source>Saving…</source>
<translation>저장하는 중…</translation>
</message>
<message>
<source>The project that was there is kept as {name}.</source>
<translation>원래 있던 프로젝트는 {name}(으)로 보관했습니다.</translation>
</message>
<message>
<source>“{name}” had unsaved changes when the program stopped.</source>
<translation>프로그램이 종료될 때 “{name}”에 저장하지 않은 변경 내용이 있었습니다.</translation>
</message>
<message>
<source>Recover</source>
<translation>복구</translation>
</message>
<message>
<source>Later</source>
<translation>나중에</translation>
</message>
<message>
<source>Opening…</source>
<translation>여는 중…</translation>
</message>
<message>
<source>The project was not saved. It is still open, and any old file is unchanged.</source>
<translation>프로젝트를 저장하지 못했습니다. 문서는 열려 있고 기존 파일은 그대로입니다.</translation>
</message>
<message>
<source>Position in the pass</source>
<translation>계산 과정에서의 위치</translation>
</message>
<message>
<source>Drag through the forward pass, the backward pass and the update</source>
<translation>끌어서 순전파, 역전파, 갱신을 훑어봅니다</translation>
</message>
<message>
<source>forward</source>
<translation>순전파</translation>
</message>
<message>
<source>backward</source>
<translation>역전파</translation>
</message>
<message>
<source>start</source>
<translation>시작</translation>
</message>
<message>
<source>Toolbar</source>
<translation>도구 모음</translation>
</message>
<message>
<source>Steps a second</source>
<translation>초당 단계 수</translation>
</message>
<message>
<source>Play</source>
<translation>재생</translation>
</message>
<message>
<source>a tensor {shape}</source>
<translation>텐서 {shape}</translation>
</message>
<message>
<source>a scalar ()</source>
<translation>스칼라 ()</translation>
</message>
<message>
<source>a vector {shape}</source>
<translation>벡터 {shape}</translation>
</message>
<message>
<source>a matrix {shape}</source>
<translation>행렬 {shape}</translation>
</message>
<message>
<source>scalar</source>
<translation>스칼라</translation>
</message>
<message>
<source>(norm {norm})</source>
<translation>(노름 {norm})</translation>
</message>
<message>
<source>{a} and {b}</source>
<translation>{a}, {b}</translation>
</message>
<message>
<source>in a sentence of length {length}: {cause}</source>
<translation>길이가 {length}인 문장에서: {cause}</translation>
</message>
<message>
<source>relative error {error}</source>
<translation>상대 오차 {error}</translation>
</message>
<message>
<source>wrong shape</source>
<translation>모양이 틀림</translation>
</message>
<message>
<source>1 entry</source>
<translation>원소 1개</translation>
</message>
<message>
<source>{count} entries</source>
<translation>원소 {count}개</translation>
</message>
<message>
<source>1 direction</source>
<translation>방향 1개</translation>
</message>
<message>
<source>{count} directions</source>
<translation>방향 {count}개</translation>
</message>
<message>
<source>clipped at a limit for each array ({limits})</source>
<translation>배열마다 다른 한계({limits})에서 클리핑한 것</translation>
</message>
<message>
<source>clipped at ±{limit}</source>
<translation>±{limit}에서 클리핑한 것</translation>
</message>
<message>
<source>clipped to a total norm of {limit}</source>
<translation>전체 노름이 {limit}이(가) 되도록 클리핑한 것</translation>
</message>
<message>
<source>clipped to a norm of {limit} for each array</source>
<translation>배열마다 노름이 {limit}이(가) 되도록 클리핑한 것</translation>
</message>
<message>
<source>Entry {entry} is {given}, and should be {right}.</source>
<translation>원소 {entry}의 값은 {given}인데, {right}이어야 합니다.</translation>
</message>
<message>
<source>All of it is {factor} times the right one.</source>
<translation>전체가 올바른 값의 {factor}배입니다.</translation>
</message>
<message>
<source>The more nodes you give gradients for, the closer the place can be told.</source>
<translation>기울기를 준 노드가 많을수록 위치를 더 좁힐 수 있습니다.</translation>
</message>
<message>
<source>on the way back from {node} to {source}</source>
<translation>{node}에서 {source}(으)로 돌아가는 길에서</translation>
</message>
<message>
<source>gradients are compared for one example at a time, not for a batch</source>
<translation>기울기는 배치가 아니라 예제 하나씩 비교합니다</translation>
</message>
<message>
<source>It has shape {given}, and should have shape {right}.</source>
<translation>모양이 {given}인데, {right}이어야 합니다.</translation>
</message>
<message>
<source>It first goes wrong at t = {t}.</source>
<translation>t = {t}에서 처음 틀립니다.</translation>
</message>
<message>
<source>It is {given}, and should be {right}.</source>
<translation>값이 {given}인데, {right}이어야 합니다.</translation>
</message>
<message>
<source>Your gradients match, but these values cannot tell whether your pass is right.</source>
<translation>기울기는 일치하지만, 이 값들로는 역전파가 맞는지 가릴 수 없습니다.</translation>
</message>
<message>
<source>At their precision ({precision}), your numbers would also come out:</source>
<translation>주어진 정밀도({precision})에서는 다음 경우에도 같은 숫자가 나옵니다:</translation>
</message>
<message>
<source>• if {how}</source>
<translation>• {how}</translation>
</message>
<message>
<source>Other values of {names} can tell.</source>
<translation>{names}의 값을 바꾸면 가릴 수 있습니다.</translation>
</message>
<message>
<source>The model's own gradient of {name} is NaN at these values.</source>
<translation>이 값들에서는 모델이 계산한 {name}의 기울기도 NaN입니다.</translation>
</message>
<message>
<source>No known mistake reproduces these numbers.</source>
<translation>알려진 실수 중에는 이 숫자를 재현하는 것이 없습니다.</translation>
</message>
<message>
<source>Every one is wrong: see that your forward pass starts from the model's values. To have it compared, also give its results under names such as "value/{name}".</source>
<translation>모두 틀렸습니다. 순전파가 모델의 값에서 시작하는지 확인하세요. 순전파도 비교하려면 그 결과를 "value/{name}" 같은 이름으로 함께 넣으세요.</translation>
</message>
<message>
<source>in {count} places, such as {place}</source>
<translation>{count}곳에서, 예를 들어 {place}</translation>
</message>
<message>
<source>Your backward pass is right, but its results were clipped.</source>
<translation>역전파는 맞지만, 그 결과가 클리핑되었습니다.</translation>
</message>
<message>
<source>They are the right gradients, {clipped}.</source>
<translation>올바른 기울기를 {clipped}입니다.</translation>
</message>
<message>
<source>Give them before clipping, so that every entry can be checked.</source>
<translation>모든 원소를 검사할 수 있도록 클리핑하기 전의 기울기를 주세요.</translation>
</message>
<message>
<source>The right gradients, {clipped}, are the same numbers.</source>
<translation>올바른 기울기를 {clipped}도 같은 숫자입니다.</translation>
</message>
<message>
<source>Every gradient that you gave is right.</source>
<translation>입력한 기울기가 모두 맞습니다.</translation>
</message>
<message>
<source>• with {count} more of the known mistakes</source>
<translation>• 그 밖의 알려진 실수 {count}가지</translation>
</message>
<message>
<source>Your forward pass differs from the model's, first at {name}.</source>
<translation>순전파가 모델과 다릅니다. 처음 달라지는 곳은 {name}입니다.</translation>
</message>
<message>
<source>Mend that, or the model, before you look at the backward pass.</source>
<translation>역전파를 보기 전에 순전파나 모델을 먼저 고치세요.</translation>
</message>
<message>
<source>No known mistake reproduces these numbers in the places that were tried.</source>
<translation>시도한 위치에서는 이 숫자를 재현하는 알려진 실수가 없습니다.</translation>
</message>
<message>
<source>That does not account for {names}.</source>
<translation>이것으로 {names}은(는) 설명되지 않습니다.</translation>
</message>
<message>
<source>the model has no {name}{hint}</source>
<translation>모델에 없는 이름입니다: {name}{hint}</translation>
</message>
<message>
<source>there are no values here; give some by the model's names</source>
<translation>값이 없습니다. 모델의 이름으로 값을 주세요</translation>
</message>
<message>
<source>a .npy file holds no name; write np.savez(path, W=dW) instead</source>
<translation>.npy 파일에는 이름이 없습니다. 대신 np.savez(path, W=dW)로 저장하세요</translation>
</message>
<message>
<source>this must map names to arrays, as in {"W": [[1, 2]]}</source>
<translation>{"W": [[1, 2]]}처럼 이름마다 배열을 적어야 합니다</translation>
</message>
<message>
<source>there are no gradients here; give some by the model's names</source>
<translation>여기에는 기울기가 없습니다. 모델의 이름으로 기울기를 넣으세요</translation>
</message>
<message>
<source>{name} has no gradient: it is only an index, a class or a size</source>
<translation>{name}에는 기울기가 없습니다. 인덱스, 클래스 또는 크기로만 쓰입니다</translation>
</message>
<message>
<source>; name the arrays, as in np.savez(path, W=dW)</source>
<translation>. np.savez(path, W=dW)처럼 배열에 이름을 붙이세요</translation>
</message>
<message>
<source>this is not a readable .npz file; write it with np.savez</source>
<translation>읽을 수 있는 .npz 파일이 아닙니다. np.savez로 저장하세요</translation>
</message>
<message>
<source>this is not JSON ({error})</source>
<translation>JSON이 아닙니다 ({error})</translation>
</message>
<message>
<source>the lists are nested too deeply</source>
<translation>목록이 너무 깊이 중첩되어 있습니다</translation>
</message>
<message>
<source>{name} is given twice</source>
<translation>두 번 주어진 이름입니다: {name}</translation>
</message>
<message>
<source>; did you mean {word}? Use the model's own names, as in np.savez(path, {word}={name})</source>
<translation>. 혹시 {word}인가요? np.savez(path, {word}={name})처럼 모델의 이름을 그대로 쓰세요</translation>
</message>
<message>
<source>the gradient of {name} is not a number, or a list of numbers with rows of equal length</source>
<translation>{name}의 기울기가 숫자도 아니고, 행의 길이가 같은 숫자 목록도 아닙니다</translation>
</message>
<message>
<source>; its names are {listed}</source>
<translation>. 모델의 이름: {listed}</translation>
</message>
<message>
<source>last first</source>
<translation>거꾸로</translation>
</message>
<message>
<source>one place late</source>
<translation>한 칸 늦게</translation>
</message>
<message>
<source>one place early</source>
<translation>한 칸 이르게</translation>
</message>
<message>
<source>the steps are stored in columns, not rows</source>
<translation>시점을 행이 아니라 열에 저장함</translation>
</message>
<message>
<source>the result is transposed</source>
<translation>결과를 전치함</translation>
</message>
<message>
<source>the result is multiplied by {factor}</source>
<translation>결과에 {factor}을(를) 곱함</translation>
</message>
<message>
<source>the sum runs along the wrong axis</source>
<translation>잘못된 축을 따라 더함</translation>
</message>
<message>
<source>a message is multiplied by {factor}</source>
<translation>메시지 하나에 {factor}을(를) 곱함</translation>
</message>
<message>
<source>the result is negated</source>
<translation>결과의 부호를 뒤집음</translation>
</message>
<message>
<source>the copies' gradients are not summed</source>
<translation>복사본들의 기울기를 더하지 않음</translation>
</message>
<message>
<source>the sum runs over all axes</source>
<translation>모든 축을 따라 더함</translation>
</message>
<message>
<source>the steps are stored {how}</source>
<translation>시점을 {how} 저장함</translation>
</message>
<message>
<source>this model has no place where {name} could be made</source>
<translation>이 모델에는 {name} 실수를 할 만한 곳이 없습니다</translation>
</message>
<message>
<source>The gradient carried from later steps is dropped.</source>
<translation>이후 시점에서 넘어오는 기울기를 빠뜨렸습니다.</translation>
</message>
<message>
<source>A state affects all later losses: add what the next step sends back to its own share.</source>
<translation>상태는 이후의 모든 손실에 영향을 줍니다. 다음 시점이 돌려보내는 것을 자기 몫에 더하세요.</translation>
</message>
<message>
<source>A value from the wrong time step is used.</source>
<translation>다른 시점의 값을 썼습니다.</translation>
</message>
<message>
<source>Each local gradient uses the values that the same step used on the way forward.</source>
<translation>국소 기울기는 같은 시점이 순전파에서 쓴 값을 씁니다.</translation>
</message>
<message>
<source>An entry that is picked twice gets only one of its gradients.</source>
<translation>두 번 고른 원소가 기울기를 하나만 받았습니다.</translation>
</message>
<message>
<source>In NumPy, dE[ids] += g writes a repeated row once. Use np.add.at(dE, ids, g).</source>
<translation>NumPy의 dE[ids] += g는 반복된 행을 한 번만 씁니다. np.add.at(dE, ids, g)를 쓰세요.</translation>
</message>
<message>
<source>The gradient of a broadcast value is not summed over its copies.</source>
<translation>브로드캐스트된 값의 기울기를 사본에 대해 더하지 않았습니다.</translation>
</message>
<message>
<source>Sum along every axis that the value was repeated along.</source>
<translation>값이 반복된 모든 축을 따라 더하세요.</translation>
</message>
<message>
<source>A value is used several times, and one message overwrites the others.</source>
<translation>여러 번 쓰인 값에서 한 메시지가 나머지를 덮어썼습니다.</translation>
</message>
<message>
<source>Start the gradient at zero, and add each message with += where you have =.</source>
<translation>기울기를 0에서 시작하고, = 대신 +=로 각 메시지를 더하세요.</translation>
</message>
<message>
<source>A matrix is the wrong way round.</source>
<translation>행렬의 전치가 잘못되었습니다.</translation>
</message>
<message>
<source>For z = Wx with upstream δ, x gets Wᵀδ and W gets δxᵀ, which has W's shape.</source>
<translation>z = Wx의 상류가 δ이면 x는 Wᵀδ를, W는 자신과 모양이 같은 δxᵀ를 받습니다.</translation>
</message>
<message>
<source>The upstream gradient is passed on without its local gradient.</source>
<translation>국소 기울기를 곱하지 않고 상류 기울기를 넘겼습니다.</translation>
</message>
<message>
<source>At every node, downstream = upstream × local.</source>
<translation>모든 노드에서 하류 = 상류 × 국소입니다.</translation>
</message>
<message>
<source>A local gradient is the wrong one, or is taken at the wrong value.</source>
<translation>국소 기울기가 잘못되었거나, 잘못된 값에서 계산되었습니다.</translation>
</message>
<message>
<source>Work out the local gradient again, and see which value goes into it.</source>
<translation>국소 기울기를 다시 구하고, 거기에 어떤 값이 들어가는지 확인하세요.</translation>
</message>
<message>
<source>Softmax is treated as if it worked entry by entry.</source>
<translation>소프트맥스를 원소별 연산처럼 다루었습니다.</translation>
</message>
<message>
<source>Its Jacobian is diag(p) − ppᵀ: every score moves every probability.</source>
<translation>야코비안은 diag(p) − ppᵀ입니다. 모든 점수가 모든 확률을 움직입니다.</translation>
</message>
<message>
<source>The scalar recurrence is read literally with matrices.</source>
<translation>스칼라 점화식을 행렬에 그대로 적용했습니다.</translation>
</message>
<message>
<source>Multiply by the next step's slope first, and by the transposed matrix after it.</source>
<translation>다음 시점의 도함수를 먼저 곱하고, 전치 행렬은 그 뒤에 곱하세요.</translation>
</message>
<message>
<source>One of the uses of a value is forgotten.</source>
<translation>값이 쓰인 곳 하나를 빠뜨렸습니다.</translation>
</message>
<message>
<source>A value gets one message from every place that uses it.</source>
<translation>값은 자신을 쓰는 곳마다 메시지를 하나씩 받습니다.</translation>
</message>
<message>
<source>The sign is wrong.</source>
<translation>부호가 틀렸습니다.</translation>
</message>
<message>
<source>The gradient points uphill. The minus belongs to the update, and an error is o − y.</source>
<translation>기울기는 오르막을 가리킵니다. 음의 부호는 갱신에 붙고, 오차는 o − y입니다.</translation>
</message>
<message>
<source>The gradient is off by a constant factor.</source>
<translation>기울기가 상수배만큼 다릅니다.</translation>
</message>
<message>
<source>Look for a lost 1/N, ½ or 2, a mean in place of a sum, a learning rate in it, or gradients that were not set to zero before the pass.</source>
<translation>1/N, ½, 2를 빠뜨렸는지, 합 대신 평균을 썼는지, 학습률이 섞였는지, 역전파 전에 기울기를 0으로 만들지 않았는지 살펴보세요.</translation>
</message>
<message>
<source>The backward pass ran twice, and the gradients were not set to zero in between.</source>
<translation>기울기를 0으로 만들지 않고 역전파를 두 번 했습니다.</translation>
</message>
<message>
<source>Messages are added with +=, so set every gradient to zero before each pass.</source>
<translation>메시지는 +=로 더해지므로, 역전파마다 먼저 모든 기울기를 0으로 만드세요.</translation>
</message>
<message>
<source>there is no known mistake {name}{hint}</source>
<translation>알려진 실수가 아닙니다: {name}{hint}</translation>
</message>
<message>
<source>Your numbers come out if {how}.</source>
<translation>이렇게 하면 그 숫자가 나옵니다: {how}.</translation>
</message>
<message>
<source>Keep that operation's input in a range where its value and its slope are finite, even in a branch that is not used.</source>
<translation>쓰이지 않는 가지에서도, 그 연산의 입력을 값과 기울기가 유한한 범위 안에 두세요.</translation>
</message>
<message>
<source>The gradient of {name} is {value} where the function is flat, so it should be 0.</source>
<translation>함수가 평평한 곳이어서 0이어야 하는데, {name}의 기울기가 {value}입니다.</translation>
</message>
<message>
<source>On the way back from {node} to {source}, the upstream gradient is {upstream} and the local gradient is {local}, and 0 × ∞ is NaN.</source>
<translation>{node}에서 {source}(으)로 돌아가는 길에서 상류 기울기는 {upstream}, 국소 기울기는 {local}이고, 0 × ∞는 NaN입니다.</translation>
</message>
<message>
<source>“{text}” is not an entry; write one such as 0, 2</source>
<translation>“{text}”은(는) 원소의 위치가 아닙니다. 0, 2처럼 적으세요</translation>
</message>
<message>
<source>{key} has shape {shape}, so it has no entry {entry}</source>
<translation>{key}의 모양은 {shape}이므로 {entry} 원소가 없습니다</translation>
</message>
<message>
<source>The gradient of {name} is {value} where the function has a finite slope.</source>
<translation>함수의 기울기가 유한한 곳인데 {name}의 기울기가 {value}입니다.</translation>
</message>
<message>
<source>The gradients do not match central differences.</source>
<translation>기울기가 중앙 차분과 맞지 않습니다.</translation>
</message>
<message>
<source>No mismatch, but no slope could be measured for {names}.</source>
<translation>불일치는 없지만, {names}의 기울기는 잴 수 없었습니다.</translation>
</message>
<message>
<source>No mismatch.</source>
<translation>불일치가 없습니다.</translation>
</message>
<message>
<source>It is the right one, roughly rounded. Give at least three digits.</source>
<translation>올바른 값을 거칠게 반올림한 것입니다. 유효숫자를 세 자리 이상 주세요.</translation>
</message>
<message>
<source>It is the right one, rounded to {decimals} decimals. Give at least three.</source>
<translation>올바른 값을 소수 {decimals}자리로 반올림한 것입니다. 세 자리 이상을 주세요.</translation>
</message>
<message>
<source>That is the value of {name}, not its gradient.</source>
<translation>이것은 {name}의 기울기가 아니라 값입니다.</translation>
</message>
<message>
<source>It is right to about {count} digits, but your numbers show more. A small ε in a log or a quotient does that, and so do finite differences and rounded inputs.</source>
<translation>약 {count}자리까지는 맞지만, 주어진 숫자는 그보다 자릿수가 많습니다. 로그나 나눗셈에 넣은 작은 ε, 유한 차분, 반올림한 입력이 이런 차이를 만듭니다.</translation>
</message>
<message>
<source>That is the gradient before {function}, and {name} stands after it. Give it under the name of that function's input, or leave {name} out.</source>
<translation>그것은 {function} 이전의 기울기인데, {name}의 위치는 그 이후입니다. 그 함수의 입력 이름으로 넣거나 {name} 항목을 빼세요.</translation>
</message>
<message>
<source>It is right without its {end} row. A sequence has T rows, and an initial state goes under a name of its own, such as "{name}[0]".</source>
<translation>{end} 행을 빼면 맞습니다. 시퀀스는 T개의 행이고, 초기 상태는 "{name}[0]"처럼 따로 이름을 씁니다.</translation>
</message>
<message>
<source>These numbers sit on a kink or a tie, where there is no single slope. So there is no question on {names}. A variant has other numbers.</source>
<translation>이 숫자들은 꺾인 점이나 동률에 놓여 있어 기울기가 하나로 정해지지 않습니다. 그래서 {names}에 대한 문제는 없습니다. 변형 문제는 다른 숫자를 씁니다.</translation>
</message>
<message>
<source>What is entry {entry} of {what}, counting from 0?</source>
<translation>{what}의 원소 {entry}은(는) 얼마입니까? (0부터 셉니다)</translation>
</message>
<message>
<source>Multiply the gradient of {user} by its local gradient.</source>
<translation>{user}의 기울기에 국소 기울기를 곱하세요.</translation>
</message>
<message>
<source>type a number such as -0.25, or a vector such as 1, 2</source>
<translation>-0.25 같은 숫자나 1, 2 같은 벡터를 입력하세요</translation>
</message>
<message>
<source>“{answer}” is not a shape; write one such as 3 x 2</source>
<translation>“{answer}”은(는) 모양이 아닙니다. 3 x 2처럼 적으세요</translation>
</message>
<message>
<source>Look at the shape of {name} itself.</source>
<translation>{name} 자체의 모양을 보세요.</translation>
</message>
<message>
<source>What is {what}?</source>
<translation>{what}은(는) 얼마입니까?</translation>
</message>
<message>
<source>What shape has {what}, in the shape convention?</source>
<translation>모양 규약에서 {what}의 모양은 무엇입니까?</translation>
</message>
<message>
<source>In the shape convention a gradient has the shape of its variable.</source>
<translation>모양 규약에서 기울기는 변수와 모양이 같습니다.</translation>
</message>
<message>
<source>Add up one message, upstream × local, from each of: {users}.</source>
<translation>다음 각각에서 오는 메시지(상류 × 국소)를 더하세요: {users}.</translation>
</message>
<message>
<source>It is what reaches {user} at the neighbouring step.</source>
<translation>이웃 시점에서 {user}에 도달하는 값입니다.</translation>
</message>
<message>
<source>Then add up over the steps.</source>
<translation>그런 다음 모든 시점에 걸쳐 더하세요.</translation>
</message>
<message>
<source>Not yet.</source>
<translation>아직 아닙니다.</translation>
</message>
<message>
<source>Right.</source>
<translation>맞습니다.</translation>
</message>
<message>
<source>The number of entries is {wanted}, not {given}.</source>
<translation>원소는 {given}개가 아니라 {wanted}개입니다.</translation>
</message>
<message>
<source>{count} digits</source>
<translation>{count}자리</translation>
</message>
<message>
<source>only in what is carried between steps</source>
<translation>시점 사이에 넘겨주는 몫에서만</translation>
</message>
<message>
<source>except in what is carried between steps</source>
<translation>시점 사이에 넘겨주는 몫은 제외하고</translation>
</message>
<message>
<source>a matrix is used the wrong way round, as W for Wᵀ</source>
<translation>Wᵀ 대신 W처럼 행렬의 방향을 잘못 씀</translation>
</message>
<message>
<source>a gate and 1 − that gate change places</source>
<translation>게이트와 1 − 게이트가 서로 바뀜</translation>
</message>
<message>
<source>the slope's formula is given the input where it needs the result</source>
<translation>도함수 식에 결과 대신 입력을 넣음</translation>
</message>
<message>
<source>the function is applied twice in its slope</source>
<translation>도함수에서 함수를 두 번 적용함</translation>
</message>
<message>
<source>has the wrong sign</source>
<translation>부호가 틀림</translation>
</message>
<message>
<source>only one factor of a product is used, as h for r ⊙ h</source>
<translation>r ⊙ h 대신 h를 쓰듯 곱의 한 인수만 사용함</translation>
</message>
<message>
<source>the slope's formula is given the result where it needs the input</source>
<translation>도함수 식에 입력 대신 결과를 넣음</translation>
</message>
<message>
<source>the function's value is used for its slope</source>
<translation>도함수 대신 함숫값을 씀</translation>
</message>
<message>
<source>the slope of {name} is used</source>
<translation>{name}의 도함수를 씀</translation>
</message>
<message>
<source>the output's gradient</source>
<translation>출력의 기울기</translation>
</message>
<message>
<source>a message</source>
<translation>메시지 하나</translation>
</message>
<message>
<source>is doubled</source>
<translation>두 배가 됨</translation>
</message>
<message>
<source>is halved</source>
<translation>절반이 됨</translation>
</message>
<message>
<source>an activation's slope</source>
<translation>활성화 함수의 도함수</translation>
</message>
<message>
<source>the local gradient</source>
<translation>국소 기울기</translation>
</message>
<message>
<source>relu is applied to the upstream gradient</source>
<translation>상류 기울기에 relu를 적용함</translation>
</message>
<message>
<source>the slope is taken as 1 − result</source>
<translation>도함수를 1 − 결과로 계산함</translation>
</message>
<message>
<source>{what} {how}</source>
<translation>{what}: {how}</translation>
</message>
<message>
<source>the division by {number} is left out</source>
<translation>{number}(으)로 나누는 것을 빠뜨림</translation>
</message>
<message>
<source>the factor {number} is left out</source>
<translation>{number}을(를) 곱하는 것을 빠뜨림</translation>
</message>
<message>
<source>the upstream gradient is transposed</source>
<translation>상류 기울기를 전치함</translation>
</message>
<message>
<source>{what} is left out</source>
<translation>{what}를 빠뜨림</translation>
</message>
<message>
<source>a factor's gradient is taken from itself, not from the other</source>
<translation>곱에서 다른 인수가 아니라 자기 자신을 곱함</translation>
</message>
<message>
<source>the one-hot class is not subtracted</source>
<translation>원-핫 정답을 빼지 않음</translation>
</message>
<message>
<source>only the Jacobian's diagonal is used</source>
<translation>야코비안의 대각 원소만 씀</translation>
</message>
<message>
<source>the two factors are swapped</source>
<translation>두 인수의 순서를 바꿈</translation>
</message>
<message>
<source>the entries are put back column by column</source>
<translation>원소를 열 순서로 되돌려 놓음</translation>
</message>
<message>
<source>the transposed result is reshaped to fit</source>
<translation>전치된 결과를 reshape으로 끼워 맞춤</translation>
</message>
<message>
<source>the mean and the variance are taken for constants</source>
<translation>평균과 분산을 상수로 취급했습니다</translation>
</message>
<message>
<source>a reshape stands for putting the axes back</source>
<translation>축을 되돌리는 대신 reshape를 썼습니다</translation>
</message>
<message>
<source>the kernel's gradient is flipped</source>
<translation>커널의 기울기가 뒤집혀 있습니다</translation>
</message>
<message>
<source>the axes are permuted again, and not back</source>
<translation>축을 되돌리지 않고 같은 순서로 한 번 더 바꿨습니다</translation>
</message>
<message>
<source>every entry of a window gets its gradient</source>
<translation>윈도의 모든 원소가 그 기울기를 받습니다</translation>
</message>
<message>
<source>the gradient is shared as in average pooling</source>
<translation>평균 풀링처럼 기울기를 나누었습니다</translation>
</message>
<message>
<source>the kernel is not flipped on the way back</source>
<translation>역전파에서 커널을 뒤집지 않았습니다</translation>
</message>
<message>
<source>every node still holds its gradient from the first pass</source>
<translation>모든 노드에 첫 역전파의 기울기가 남아 있음</translation>
</message>
<message>
<source>each named value still holds its gradient from the first pass</source>
<translation>이름 있는 값마다 첫 역전파의 기울기가 남아 있음</translation>
</message>
<message>
<source>the first use</source>
<translation>첫 사용처</translation>
</message>
<message>
<source>the last use</source>
<translation>마지막 사용처</translation>
</message>
<message>
<source>only the message from {which} is kept</source>
<translation>{which}의 메시지만 남김</translation>
</message>
<message>
<source>an entry that is picked twice keeps only its {end} message</source>
<translation>두 번 뽑힌 원소에 {end} 메시지만 남김</translation>
</message>
<message>
<source>an index that holds a number twice keeps only its last message</source>
<translation>같은 번호가 두 번 든 인덱스에서 마지막 메시지만 남음</translation>
</message>
<message>
<source>the mean is taken for the sum</source>
<translation>합 대신 평균을 씀</translation>
</message>
<message>
<source>use number {number}</source>
<translation>{number}번째 사용처</translation>
</message>
<message>
<source>the penalty's message is left out</source>
<translation>페널티 항의 메시지를 빠뜨림</translation>
</message>
<message>
<source>the messages from uses number {i} and {j} are left out</source>
<translation>{i}번째와 {j}번째 사용처의 메시지를 빠뜨림</translation>
</message>
<message>
<source>the {end} copy's gradient is taken for the sum</source>
<translation>합 대신 {end} 복사본의 기울기를 씀</translation>
</message>
<message>
<source>the mean over steps is taken for their sum</source>
<translation>시점에 걸친 합 대신 평균을 씀</translation>
</message>
<message>
<source>only the {end} step's message is kept</source>
<translation>{end} 시점의 메시지만 남김</translation>
</message>
<message>
<source>the carried gradient overwrites the step's own</source>
<translation>넘어온 기울기가 그 시점의 기울기를 덮어씀</translation>
</message>
<message>
<source>the message from use number {number} is left out</source>
<translation>{number}번째 사용처의 메시지를 빠뜨림</translation>
</message>
<message>
<source>the {end} step is taken for the sum over steps</source>
<translation>시점에 걸친 합 대신 {end} 시점만 씀</translation>
</message>
<message>
<source>the state of this step is used for the delayed one</source>
<translation>지연된 상태 대신 이 시점의 상태를 씀</translation>
</message>
<message>
<source>first</source>
<translation>첫</translation>
</message>
<message>
<source>last</source>
<translation>마지막</translation>
</message>
<message>
<source>previous</source>
<translation>이전</translation>
</message>
<message>
<source>next</source>
<translation>다음</translation>
</message>
<message>
<source>, wrapping round at the end</source>
<translation>, 끝에서는 반대쪽 끝으로 넘어감</translation>
</message>
<message>
<source>, and the same step's at the end</source>
<translation>, 끝에서는 같은 시점의 값을 씀</translation>
</message>
<message>
<source>nothing is carried between steps</source>
<translation>시점 사이에 아무것도 넘겨주지 않음</translation>
</message>
<message>
<source>each loss is carried only {depth} step(s) back</source>
<translation>각 손실을 {depth}시점까지만 넘겨줌</translation>
</message>
<message>
<source>the upstream gradient is the next step's</source>
<translation>다음 시점의 상류 기울기를 씀</translation>
</message>
<message>
<source>the upstream gradient is the previous step's</source>
<translation>이전 시점의 상류 기울기를 씀</translation>
</message>
<message>
<source>the backward loop never visits the {end} step</source>
<translation>역전파 반복문이 {end} 시점을 건너뜀</translation>
</message>
<message>
<source>the index wraps round where the initial state belongs</source>
<translation>초기 상태 자리에서 인덱스가 반대쪽 끝으로 넘어감</translation>
</message>
<message>
<source>zero is used for the initial state</source>
<translation>초기 상태 대신 0을 씀</translation>
</message>
<message>
<source>, and zero at the end</source>
<translation>, 끝에서는 0을 씀</translation>
</message>
<message>
<source>the value of the {end} step is used at every step</source>
<translation>모든 시점에서 {end} 시점의 값을 씀</translation>
</message>
<message>
<source>the slope is applied after the matrix, not before it</source>
<translation>도함수를 행렬 앞이 아니라 뒤에 적용함</translation>
</message>
<message>
<source>nothing is carried between steps or to the initial state</source>
<translation>시점 사이에도, 초기 상태에도 아무것도 넘겨주지 않음</translation>
</message>
<message>
<source>the {end} step is left out</source>
<translation>{end} 시점을 빠뜨림</translation>
</message>
<message>
<source>the value of the {which} step is used{how}</source>
<translation>{which} 시점의 값을 씀{how}</translation>
</message>
<message>
<source>the carry is cut every {size} steps</source>
<translation>{size}시점마다 넘겨주기를 끊음</translation>
</message>
<message>
<source>{variant}, and at the wrong step</source>
<translation>{variant}, 게다가 잘못된 시점에서</translation>
</message>
<message>
<source>The secant closes in on the tangent.</source>
<translation>할선이 접선에 가까워집니다.</translation>
</message>
<message>
<source>The output moves too little to measure: rounding drowns the difference.</source>
<translation>출력의 변화가 너무 작아 잴 수 없습니다. 반올림 오차가 차이를 덮습니다.</translation>
</message>
<message>
<source>The function has a corner here, so it has no single slope.</source>
<translation>함수가 여기서 꺾이므로 기울기가 하나로 정해지지 않습니다.</translation>
</message>
<message>
<source>The function is too steep, or not defined, next to this point.</source>
<translation>이 점 근처에서 함수가 너무 가파르거나 정의되지 않습니다.</translation>
</message>
<message>
<source>The gradient is not a number, although the function has a finite slope.</source>
<translation>함수의 기울기는 유한한데, 계산된 기울기는 숫자가 아닙니다.</translation>
</message>
<message>
<source>The secant settles on another slope than the gradient's.</source>
<translation>할선이 계산된 기울기와 다른 값으로 수렴합니다.</translation>
</message>
<message>
<source>a variant needs from 1 to {limit:,} numbers to vary, not {entries:,}</source>
<translation>변형 문제에는 바꿀 숫자가 1개에서 {limit:,}개까지 필요한데, {entries:,}개입니다</translation>
</message>
<message>
<source>this model has only {count} variants</source>
<translation>이 모델의 변형 문제는 {count}개뿐입니다</translation>
</message>
<message>
<source>no friendly numbers keep this model finite</source>
<translation>이 모델을 유한하게 유지하는 간단한 숫자가 없습니다</translation>
</message>
<message>
<source>Label Studio JSON</source>
<translation>Label Studio JSON</translation>
</message>
<message>
<source>spaCy JSON</source>
<translation>spaCy JSON</translation>
</message>
<message>
<source>a text must be followed by its entities, as in ["Oslo", {"entities": […]}]</source>
<translation>["Oslo", {"entities": […]}]처럼 텍스트 뒤에 그 개체가 와야 합니다</translation>
</message>
<message>
<source>{value} should be a list of objects</source>
<translation>{value}은(는) 객체의 목록이어야 합니다</translation>
</message>
<message>
<source>name the labelled field of the task's data "text"; it has {names}</source>
<translation>작업의 data에서 레이블을 단 필드의 이름을 "text"로 바꾸세요. 지금 있는 필드: {names}</translation>
</message>
<message>
<source>{count} words have {tags} tags</source>
<translation>단어는 {count}개인데 태그는 {tags}개입니다</translation>
</message>
<message>
<source>the corpus is past the limit of {limit:,} tokens</source>
<translation>말뭉치가 한도인 토큰 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>the corpus is past the limit of {limit:,} different tags</source>
<translation>말뭉치의 태그 종류가 한도인 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>the file holds no labelled sentences</source>
<translation>파일에 레이블이 붙은 문장이 없습니다</translation>
</message>
<message>
<source>without the prefix "{prefix}:"</source>
<translation>접두사 "{prefix}:" 제거</translation>
</message>
<message>
<source>tags in column {number}</source>
<translation>태그는 {number}번째 열</translation>
</message>
<message>
<source>"{word}" has no tag</source>
<translation>"{word}"에 태그가 없습니다</translation>
</message>
<message>
<source>in the sentence that starts here, "{stray}" is not a tag such as B-PER</source>
<translation>여기서 시작하는 문장의 "{stray}"은(는) B-PER 같은 태그가 아닙니다</translation>
</message>
<message>
<source>tag {number} has no name: give {count} names, for the tags 0 to {last}</source>
<translation>태그 {number}에 이름이 없습니다. 태그 0부터 {last}까지 이름 {count}개를 적으세요</translation>
</message>
<message>
<source>"{shown}" has {count} columns, the others {width}</source>
<translation>"{shown}"의 열은 {count}개인데 다른 줄은 {width}개입니다</translation>
</message>
<message>
<source>no column holds tags such as O and B-PER. If one of these columns is the tags, pick it (--column N): {listed}</source>
<translation>O, B-PER 같은 태그가 든 열이 없습니다. 다음 열 가운데 태그가 있으면 고르세요(--column N): {listed}</translation>
</message>
<message>
<source>"{shown}" has {count} of the {width} columns expected</source>
<translation>"{shown}"에는 필요한 열 {width}개 중 {count}개만 있습니다</translation>
</message>
<message>
<source>no column is headed "word", "token" or "text"</source>
<translation>제목이 "word", "token" 또는 "text"인 열이 없습니다</translation>
</message>
<message>
<source>there is no column {column}: the columns are 1 to {width}</source>
<translation>{column}열은 없습니다. 열은 1부터 {width}까지입니다</translation>
</message>
<message>
<source>no column holds tags such as O and B-PER; a corpus has a word and its tag on each line</source>
<translation>O, B-PER 같은 태그가 든 열이 없습니다. 말뭉치는 줄마다 단어와 그 태그를 적습니다</translation>
</message>
<message>
<source>column {tag} holds the words, not their tags</source>
<translation>{tag}열에는 태그가 아니라 단어가 있습니다</translation>
</message>
<message>
<source>column {word} should hold the words, but is empty</source>
<translation>{word}열에 단어가 있어야 하는데 비어 있습니다</translation>
</message>
<message>
<source>column {word} holds whole sentences with one label each; a tagger needs a tag for each word</source>
<translation>{word}번째 열에는 레이블이 하나씩 붙은 문장이 들어 있습니다. 태거에는 단어마다 태그가 필요합니다</translation>
</message>
<message>
<source>the tags are numbers, up to {last}: give their names in order from 0, such as O,B-PER,I-PER</source>
<translation>태그가 {last}까지의 숫자입니다. O,B-PER,I-PER처럼 0부터 차례로 이름을 적으세요</translation>
</message>
<message>
<source>there is no download named "{name}"{hint}</source>
<translation>"{name}"이라는 다운로드는 없습니다{hint}</translation>
</message>
<message>
<source>the server cannot be reached. Are you offline? The starter corpus and your own files need no connection</source>
<translation>서버에 연결할 수 없습니다. 오프라인인가요? 기본 말뭉치와 내 파일은 연결 없이 쓸 수 있습니다</translation>
</message>
<message>
<source>what arrived does not match the published checksum, so it was not kept</source>
<translation>받은 내용이 공개된 체크섬과 달라서 보관하지 않았습니다</translation>
</message>
<message>
<source>the connection broke off; try again</source>
<translation>연결이 끊겼습니다. 다시 시도하세요</translation>
</message>
<message>
<source>the proxy cannot be reached, or does not let the download through. Check its address and your password, in HTTPS_PROXY or in the system's settings</source>
<translation>프록시에 연결할 수 없거나 프록시가 다운로드를 막습니다. HTTPS_PROXY나 시스템 설정에서 주소와 비밀번호를 확인하세요</translation>
</message>
<message>
<source>the server's certificate cannot be verified. Check the computer's clock; if your network inspects its traffic, set REQUESTS_CA_BUNDLE to the file of its certificate</source>
<translation>서버의 인증서를 확인할 수 없습니다. 컴퓨터의 시계를 확인하세요. 네트워크가 트래픽을 검사한다면 REQUESTS_CA_BUNDLE에 그 인증서 파일을 지정하세요</translation>
</message>
<message>
<source>no secure connection could be made. A proxy, a sign-in page or a faulty certificate file may be in the way</source>
<translation>보안 연결을 맺을 수 없습니다. 프록시, 로그인 페이지 또는 잘못된 인증서 파일 때문일 수 있습니다</translation>
</message>
<message>
<source>the server answered with error {status}; try again later</source>
<translation>서버가 오류 {status}(으)로 응답했습니다. 나중에 다시 시도하세요</translation>
</message>
<message>
<source>the gzip file is damaged or cut short</source>
<translation>gzip 파일이 손상되었거나 잘렸습니다</translation>
</message>
<message>
<source>the file is past the limit of {limit:,} bytes</source>
<translation>파일이 한도인 {limit:,}바이트를 넘습니다</translation>
</message>
<message>
<source>the line is past the limit of {limit:,} characters</source>
<translation>줄이 한도인 {limit:,}자를 넘습니다</translation>
</message>
<message>
<source>unpacked, the file is past the limit of {limit:,} bytes</source>
<translation>압축을 풀면 파일이 한도인 {limit:,}바이트를 넘습니다</translation>
</message>
<message>
<source>{listed} or {last}</source>
<translation>{listed} 또는 {last}</translation>
</message>
<message>
<source>the list of records is cut short</source>
<translation>레코드 목록이 잘렸습니다</translation>
</message>
<message>
<source>no record has entities in a field named {spans}</source>
<translation>{spans} 필드에 개체가 든 레코드가 없습니다</translation>
</message>
<message>
<source>an entity needs a start and an end (whole numbers) and a label (a name)</source>
<translation>개체에는 start와 end(정수), label(이름)이 필요합니다</translation>
</message>
<message>
<source>a document needs lists of words in sents and of mentions in vertexSet</source>
<translation>문서에는 sents의 단어 목록과 vertexSet의 언급 목록이 필요합니다</translation>
</message>
<message>
<source>JSON with spans</source>
<translation>구간이 있는 JSON</translation>
</message>
<message>
<source>a record must be an object, such as {"tokens": …, "tags": …}</source>
<translation>레코드는 {"tokens": …, "tags": …} 같은 객체여야 합니다</translation>
</message>
<message>
<source>unlabelled tasks left out: {count:,}</source>
<translation>레이블이 없어 제외한 작업 {count:,}개</translation>
</message>
<message>
<source>a mention needs a pos, and the sent_id of one of the sentences</source>
<translation>언급에는 pos와, 문장 중 하나의 sent_id가 필요합니다</translation>
</message>
<message>
<source>words</source>
<translation>단어</translation>
</message>
<message>
<source>JSON with tags</source>
<translation>태그가 있는 JSON</translation>
</message>
<message>
<source>tags in the field {name}</source>
<translation>태그는 {name} 필드</translation>
</message>
<message>
<source>{field} must be a list of names or whole numbers</source>
<translation>{field} 필드는 이름이나 정수의 목록이어야 합니다</translation>
</message>
<message>
<source>each entity must be [start, end, label] or an object with those</source>
<translation>각 개체는 [start, end, label]이거나 그 값들을 가진 객체여야 합니다</translation>
</message>
<message>
<source>this is not valid JSON: {error}</source>
<translation>올바른 JSON이 아닙니다: {error}</translation>
</message>
<message>
<source>this JSON is nested too deeply or has a huge number</source>
<translation>이 JSON은 너무 깊이 중첩되었거나 지나치게 큰 숫자가 있습니다</translation>
</message>
<message>
<source>offsets in UTF-16 units</source>
<translation>오프셋은 UTF-16 단위</translation>
</message>
<message>
<source>field {field} holds no tags; these could: {choices}</source>
<translation>{field} 필드에는 태그가 없습니다. 가능한 필드: {choices}</translation>
</message>
<message>
<source>a record needs a list of tokens and their tags, or a text and spans</source>
<translation>레코드에는 토큰과 태그의 목록, 또는 텍스트와 구간이 필요합니다</translation>
</message>
<message>
<source>the {count} tokens need as many tags, in {tags}</source>
<translation>토큰 {count}개에 맞는 수의 태그가 {tags} 필드에 필요합니다</translation>
</message>
<message>
<source>Read {file} as {read_as}.</source>
<translation>{file} 파일을 읽었습니다: {read_as}.</translation>
</message>
<message>
<source>--column does not apply: {format} has no column of tags</source>
<translation>--column을 쓸 수 없습니다: {format}에는 태그 열이 없습니다</translation>
</message>
<message>
<source>--tag-names does not apply: the tags are names already, not numbers</source>
<translation>--tag-names를 쓸 수 없습니다: 태그가 숫자가 아니라 이미 이름입니다</translation>
</message>
<message>
<source>--encoding does not apply to the corpus that is built in</source>
<translation>내장 말뭉치에는 --encoding을 쓸 수 없습니다</translation>
</message>
<message>
<source>the data are not read from a file</source>
<translation>데이터를 파일에서 읽지 않습니다</translation>
</message>
<message>
<source>{kind} with a sentence a row</source>
<translation>한 행이 한 문장인 {kind}</translation>
</message>
<message>
<source>{kind} with spans</source>
<translation>구간이 있는 {kind}</translation>
</message>
<message>
<source>"{cell}" is not a list of spans</source>
<translation>"{cell}"은(는) 구간의 목록이 아닙니다</translation>
</message>
<message>
<source>column {column} holds no spans; these do: {choices}</source>
<translation>{column}번째 열에는 구간이 없습니다. 구간이 있는 열: {choices}</translation>
</message>
<message>
<source>{name}: {authors}. {licence}.</source>
<translation>{name}: {authors}. {licence}.</translation>
</message>
<message>
<source>Wikipedia articles: people, places, organisations, dates, numbers and other names</source>
<translation>위키백과 문서: 인물, 장소, 기관, 날짜, 수와 그 밖의 이름</translation>
</message>
<message>
<source>MIT; the text is Wikipedia's, CC BY-SA</source>
<translation>MIT. 본문은 위키백과의 것으로 CC BY-SA</translation>
</message>
<message>
<source>Wikipedia articles: people, places, organisations and other names</source>
<translation>위키백과 문서: 인물, 장소, 기관과 그 밖의 이름</translation>
</message>
<message>
<source>Social media: rare and new names, hard for every tagger</source>
<translation>소셜 미디어: 드물고 새로운 이름이 많아 어느 태거에나 어렵습니다</translation>
</message>
<message>
<source>Korean news and film reviews, tagged character by character</source>
<translation>한국어 뉴스와 영화 리뷰. 글자마다 태그가 붙어 있습니다</translation>
</message>
<message>
<source>Plain text, for a model that predicts the next character</source>
<translation>다음 글자를 예측하는 모델을 위한 일반 텍스트</translation>
</message>
<message>
<source>Public domain in the USA</source>
<translation>미국에서 퍼블릭 도메인</translation>
</message>
<message>
<source>offsets in UTF-8 bytes</source>
<translation>오프셋은 UTF-8 바이트 단위</translation>
</message>
<message>
<source>spans end on their last character</source>
<translation>구간의 끝은 마지막 글자</translation>
</message>
<message>
<source>offsets count words</source>
<translation>오프셋은 단어 단위</translation>
</message>
<message>
<source>offsets count words, and spans end on their last word</source>
<translation>오프셋은 단어 단위, 구간의 끝은 마지막 단어</translation>
</message>
<message>
<source>most spans cut a word apart, as "{found}" does here; offsets should count characters from 0, and stop just past the entity</source>
<translation>여기의 "{found}"처럼 대부분의 구간이 단어를 중간에서 자릅니다. 오프셋은 글자를 0부터 세고, 개체 바로 뒤에서 끝나야 합니다</translation>
</message>
<message>
<source>the {kind} from {start} to {stop} does not fit the {length} {unit}</source>
<translation>{start}부터 {stop}까지의 {kind} 개체가 {unit} {length}개의 범위에 맞지 않습니다</translation>
</message>
<message>
<source>characters</source>
<translation>글자</translation>
</message>
<message>
<source>the span from {start} to {stop} should be "{quote}", but is "{found}"</source>
<translation>{start}부터 {stop}까지의 구간은 "{quote}"여야 하는데 "{found}"입니다</translation>
</message>
<message>
<source>The starter corpus. Model-written and model-labelled</source>
<translation>기본 말뭉치. 모델이 쓰고 모델이 레이블을 붙였습니다</translation>
</message>
<message>
<source>the corpus that is built in</source>
<translation>내장 말뭉치</translation>
</message>
<message>
<source>a sentence a line, as word{sign}tag</source>
<translation>한 줄이 한 문장인 단어{sign}태그 형식</translation>
</message>
<message>
<source>tags from {key}= in the MISC column</source>
<translation>태그는 MISC 열의 {key}=</translation>
</message>
<message>
<source>the number of words to read must be 1 or more</source>
<translation>읽을 단어 수는 1 이상이어야 합니다</translation>
</message>
<message>
<source>a vector must have 1 to {limit:,} numbers, not {width:,}</source>
<translation>벡터의 숫자는 1개에서 {limit:,}개까지여야 하는데, {width:,}개입니다</translation>
</message>
<message>
<source>the file is past the limit of {most:,} such vectors; read only its first words</source>
<translation>파일이 이런 벡터의 한도인 {most:,}개를 넘습니다. 앞부분의 단어만 읽으세요</translation>
</message>
<message>
<source>this is a whole fastText model; use its .vec file</source>
<translation>fastText 모델 전체입니다. .vec 파일을 쓰세요</translation>
</message>
<message>
<source>expected a word and its numbers, such as: the 0.41 -0.24 0.12</source>
<translation>단어와 그 숫자들이 와야 합니다. 예: the 0.41 -0.24 0.12</translation>
</message>
<message>
<source>"{word}" has {count} numbers, not {width}</source>
<translation>"{word}"의 숫자가 {width}개가 아니라 {count}개입니다</translation>
</message>
<message>
<source>the file holds no word vectors</source>
<translation>파일에 단어 벡터가 없습니다</translation>
</message>
<message>
<source>the numbers after "{word}" make no sense; the file is damaged, or its first line gives the wrong size</source>
<translation>"{word}" 뒤의 숫자가 올바르지 않습니다. 파일이 손상되었거나 첫 줄의 크기가 틀렸습니다</translation>
</message>
<message>
<source>a line is past the limit of {limit:,} bytes</source>
<translation>한도인 {limit:,}바이트를 넘는 줄이 있습니다</translation>
</message>
<message>
<source>"{cell}" is not a number such as -0.25</source>
<translation>"{cell}"은(는) -0.25 같은 숫자가 아닙니다</translation>
</message>
<message>
<source>the vector of "{word}" has a value that is not a finite number</source>
<translation>"{word}"의 벡터에 유한한 숫자가 아닌 값이 있습니다</translation>
</message>
<message>
<source>the file is cut short: it has {count:,} words of the {promised:,} that its first line gives</source>
<translation>파일이 잘렸습니다. 첫 줄에 적힌 단어 {promised:,}개 중 {count:,}개만 있습니다</translation>
</message>
<message>
<source>a UTF-16 file is limited to {limit:,} bytes</source>
<translation>UTF-16 파일은 {limit:,}바이트까지만 읽습니다</translation>
</message>
<message>
<source>this is not a word2vec binary file: a word never ends</source>
<translation>word2vec 바이너리 파일이 아닙니다. 끝나지 않는 단어가 있습니다</translation>
</message>
<message>
<source>their types in column {number}</source>
<translation>유형은 {number}번째 열</translation>
</message>
<message>
<source>the stored weights of {names} do not fit the equations ({name} has shape {stored}, not {shape}); put the sizes back, or train again from the seed</source>
<translation>{names}의 저장된 가중치가 수식과 맞지 않습니다({name}의 모양이 {shape}이(가) 아니라 {stored}입니다). 크기를 되돌리거나 시드에서 다시 학습하세요</translation>
</message>
<message>
<source>An LSTM cell with its two states. Wire a sequence to it.</source>
<translation>두 상태를 갖춘 LSTM 셀입니다. 시퀀스를 연결하세요.</translation>
</message>
<message>
<source>A GRU cell with its state. Wire a sequence to it.</source>
<translation>상태를 갖춘 GRU 셀입니다. 시퀀스를 연결하세요.</translation>
</message>
<message>
<source>Layer norm: standardises the features of each example.</source>
<translation>층 정규화: 각 예제의 특징을 표준화합니다.</translation>
</message>
<message>
<source>Batch norm: standardises each feature over the rows of a batch.</source>
<translation>배치 정규화: 배치의 행에 걸쳐 각 특징을 표준화합니다.</translation>
</message>
<message>
<source>Scaled dot-product attention of queries over keys and values.</source>
<translation>쿼리가 키와 값을 보는 스케일드 내적 어텐션입니다.</translation>
</message>
<message>
<source>the name {name} is taken</source>
<translation>이미 쓰고 있는 이름입니다: {name}</translation>
</message>
<message>
<source>select at least one operation for the block</source>
<translation>블록에 넣을 연산을 하나 이상 선택하세요</translation>
</message>
<message>
<source>The stored weights of {names} are no longer in use. Undo brings them back.</source>
<translation>{names}의 저장된 가중치가 더 이상 쓰이지 않습니다. 실행을 취소하면 돌아옵니다.</translation>
</message>
<message>
<source>The stored weights of {names} are kept. For new ones, press Draw under Values.</source>
<translation>{names}의 저장된 가중치는 그대로 둡니다. 새로 뽑으려면 값 창에서 뽑기를 누르세요.</translation>
</message>
<message>
<source>a parameter in {line}</source>
<translation>{line} 안의 매개변수</translation>
</message>
<message>
<source>The stored weights of {names} are back.</source>
<translation>{names}의 저장된 가중치가 돌아왔습니다.</translation>
</message>
<message>
<source>The equations have an error. This is the last model that could be read.</source>
<translation>수식에 오류가 있습니다. 지금 보이는 것은 마지막으로 읽을 수 있었던 모델입니다.</translation>
</message>
<message>
<source>The last line is the output, and {name} depends on nothing. Move it above the loss.</source>
<translation>마지막 줄이 출력인데, {name}에는 입력이 없습니다. 이 줄을 손실보다 위로 옮기세요.</translation>
</message>
<message>
<source>Line {line} multiplies entry by entry. For a dot or matrix product write @; otherwise write ⊙ or *.</source>
<translation>{line}번째 줄은 원소별로 곱합니다. 내적이나 행렬 곱은 @로, 원소별 곱은 ⊙나 *로 적으세요.</translation>
</message>
<message>
<source>blocks that are handed to each other cannot be edited apart</source>
<translation>서로를 인수로 주고받는 블록은 따로 편집할 수 없습니다</translation>
</message>
<message>
<source>{name} is not an input, parameter or size of the model{hint}</source>
<translation>모델의 입력, 매개변수 또는 크기가 아닙니다: {name}{hint}</translation>
</message>
<message>
<source>a shape has sizes above 0, and at most {limit:,} entries</source>
<translation>모양의 각 크기는 0보다 커야 하고, 원소는 {limit:,}개까지입니다</translation>
</message>
<message>
<source>a sequence has from 1 to {limit:,} steps</source>
<translation>시퀀스의 시점은 1개에서 {limit:,}개까지입니다</translation>
</message>
<message>
<source>the new value of {key} holds NaN</source>
<translation>{key}의 새 값에 NaN이 있습니다</translation>
</message>
<message>
<source>{key} must be {what}, not of shape {shape}</source>
<translation>{key}의 값은 {what}이어야 하는데, 모양이 {shape}입니다</translation>
</message>
<message>
<source>{key} has no value</source>
<translation>{key}에 값이 없습니다</translation>
</message>
<message>
<source>the new value of {key} is not a block of numbers</source>
<translation>{key}의 새 값이 숫자 배열이 아닙니다</translation>
</message>
<message>
<source>a list with a value of at most {limit} axes for each step</source>
<translation>단계마다 축이 {limit}개 이하인 값을 담은 목록</translation>
</message>
<message>
<source>a number or an array of at most {limit} axes</source>
<translation>숫자 또는 축이 {limit}개 이하인 배열</translation>
</message>
<message>
<source>the equations have an error; mend or undo it before you edit the graph</source>
<translation>수식에 오류가 있습니다. 그래프를 편집하기 전에 고치거나 실행을 취소하세요</translation>
</message>
<message>
<source>here {name} means your own block; call it in the equations</source>
<translation>여기서 {name}은(는) 직접 만든 블록입니다. 수식에서 호출하세요</translation>
</message>
<message>
<source>“{name}” cannot be a name: use letters, digits and _, and start with a letter</source>
<translation>“{name}”은(는) 이름이 될 수 없습니다. 글자, 숫자, _를 쓰고 글자로 시작하세요</translation>
</message>
<message>
<source>{key} needs a name: only a node with one use, outside a loop, can go without</source>
<translation>{key}에는 이름이 필요합니다. 순환 밖에서 한 번만 쓰이는 노드만 이름이 없어도 됩니다</translation>
</message>
<message>
<source>{count:,} steps are past the limit of {limit:,}</source>
<translation>시점 {count:,}개는 한도인 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>nothing says how many steps there are; an input must be a sequence([...])</source>
<translation>시점이 몇 개인지 알 수 없습니다. 입력 하나는 sequence([...])여야 합니다</translation>
</message>
<message>
<source>nothing says how many steps {key} has, since the sequences differ in length ({lengths}); use one of them at [t] together with it</source>
<translation>시퀀스들의 길이가 서로 달라서({lengths}) {key}의 스텝 수를 알 수 없습니다. 그중 하나를 [t]로 함께 사용하세요</translation>
</message>
<message>
<source>sequences of unequal length: {key} has {own} steps, but {first} has {other}</source>
<translation>시퀀스의 길이가 다릅니다. {key}의 시점은 {own}개인데 {first}의 시점은 {other}개입니다</translation>
</message>
<message>
<source>{name} is not an input of the model{hint}</source>
<translation>모델의 입력이 아닙니다: {name}{hint}</translation>
</message>
<message>
<source>a batch needs the same number of examples, one or more, for each input</source>
<translation>배치에는 입력마다 같은 수(하나 이상)의 예제가 필요합니다</translation>
</message>
<message>
<source>the sentence is empty; type some words</source>
<translation>문장이 비어 있습니다. 단어를 입력하세요</translation>
</message>
<message>
<source>each example of a batch is an array of numbers ({error})</source>
<translation>배치의 각 예제는 숫자 배열이어야 합니다 ({error})</translation>
</message>
<message>
<source>the examples of {name} differ in shape: {shapes}</source>
<translation>{name}의 예제들이 서로 모양이 다릅니다: {shapes}</translation>
</message>
<message>
<source>{loss} already adds up its {count} terms, so {name} would only see that sum; for their mean write {loss}(...) / {count}</source>
<translation>{loss}은(는) 이미 {count}개 항을 더하므로 {name}은(는) 그 합만 보게 됩니다. 평균을 내려면 {loss}(...) / {count}(으)로 쓰세요</translation>
</message>
<message>
<source>NumPy and PyTorch add two masks as “or”; write a | b, or 1 * a + b to count them</source>
<translation>NumPy와 PyTorch는 두 마스크의 덧셈을 “또는”으로 계산합니다. a | b로 쓰거나, 개수를 세려면 1 * a + b로 쓰세요</translation>
</message>
<message>
<source>{loss} already adds up its {count} terms, so they cannot be weighted one by one; write the terms out, as in {example}</source>
<translation>{loss}은(는) 이미 {count}개 항을 더하므로 항마다 가중치를 줄 수 없습니다. {example}처럼 항을 직접 쓰세요</translation>
</message>
<message>
<source>the input “{port}” of {operation} is not wired yet</source>
<translation>{operation}의 “{port}” 입력이 아직 연결되지 않았습니다</translation>
</message>
<message>
<source>an index is not wired yet; for a whole axis write :, as in A[:, 0]</source>
<translation>인덱스가 아직 연결되지 않았습니다. 축 전체를 고르려면 A[:, 0]처럼 :를 쓰세요</translation>
</message>
<message>
<source>there are no equations; write one such as y = x ** 2</source>
<translation>수식이 없습니다. y = x ** 2처럼 하나 적어 보세요</translation>
</message>
<message>
<source>{name} is used as a size, so it must be a plain number</source>
<translation>{name}은(는) 크기로 쓰이므로 단순한 숫자여야 합니다</translation>
</message>
<message>
<source>all steps together are past the limit of {limit:,} entries</source>
<translation>모든 시점을 합치면 한도인 원소 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>the model is past the limit of {limit:,} entries</source>
<translation>모델이 한도인 원소 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source> (in {node})</source>
<translation> ({node} 안)</translation>
</message>
<message>
<source> ({key} has the shape of {initial})</source>
<translation> ({key}의 모양은 {initial}에서 옵니다)</translation>
</message>
<message>
<source>a loop without a delay: {names}</source>
<translation>지연이 없는 순환입니다: {names}</translation>
</message>
<message>
<source>this loop runs both ways in time, so no step can go first: {names}</source>
<translation>이 순환은 시간의 양쪽 방향으로 흘러서 먼저 계산할 시점이 없습니다: {names}</translation>
</message>
<message>
<source>a loop without a delay, by way of a whole sequence: {names}</source>
<translation>시퀀스 전체를 거치는, 지연이 없는 순환입니다: {names}</translation>
</message>
<message>
<source>the shape of {name} depends on the number of steps, so examples of different lengths cannot share it; give it a fixed size and take a slice, as in P[:len(x)]</source>
<translation>{name}의 모양이 시점 수에 따라 달라지므로 길이가 다른 예제들이 함께 쓸 수 없습니다. 크기를 고정하고 P[:len(x)]처럼 잘라 쓰세요</translation>
</message>
<message>
<source>{name} has no one shape, as the lengths differ</source>
<translation>길이가 서로 달라서 {name}의 모양이 하나로 정해지지 않습니다</translation>
</message>
<message>
<source>{output} is not a scalar, so the sum of its entries is differentiated.</source>
<translation>{output}은(는) 스칼라가 아니므로 원소의 합을 미분합니다.</translation>
</message>
<message>
<source>there is no value {name}{hint}</source>
<translation>그런 값이 없습니다: {name}{hint}</translation>
</message>
<message>
<source>no such file or directory</source>
<translation>그런 파일이나 폴더가 없습니다</translation>
</message>
<message>
<source>permission denied</source>
<translation>권한이 없습니다</translation>
</message>
<message>
<source>is a directory</source>
<translation>폴더입니다</translation>
</message>
<message>
<source>no space left on device</source>
<translation>장치에 남은 공간이 없습니다</translation>
</message>
<message>
<source>read-only file system</source>
<translation>읽기 전용 파일 시스템입니다</translation>
</message>
<message>
<source>; did you mean {word}?</source>
<translation>. 혹시 {word}인가요?</translation>
</message>
<message>
<source>line {line}</source>
<translation>{line}번째 줄</translation>
</message>
<message>
<source>{option} does not apply: {reason}</source>
<translation>{option} 옵션은 적용되지 않습니다: {reason}</translation>
</message>
<message>
<source>A gradient from beyond the last or the first step is 0.</source>
<translation>마지막 단계 뒤나 첫 단계 앞에서 오는 기울기는 0입니다.</translation>
</message>
<message>
<source>Where a vector meets a matrix entry by entry, it goes with each row.</source>
<translation>벡터와 행렬을 원소별로 계산할 때 벡터는 각 행에 적용됩니다.</translation>
</message>
<message>
<source>In a stack of matrices, a product and ᵀ work on each matrix by itself.</source>
<translation>행렬을 쌓은 값에서는 곱과 ᵀ가 행렬마다 따로 적용됩니다.</translation>
</message>
<message>
<source>{steps} is the number of steps of {name}.</source>
<translation>{steps}은(는) {name}의 스텝 수입니다.</translation>
</message>
<message>
<source>These are for one example. A batch adds them up.</source>
<translation>예제 하나에 대한 식입니다. 배치에서는 이를 모두 더합니다.</translation>
</message>
<message>
<source>{steps} is the number of steps.</source>
<translation>{steps}은(는) 시점의 수입니다.</translation>
</message>
<message>
<source>{count} more</source>
<translation>나머지 {count}개</translation>
</message>
<message>
<source>{key} is not a sequence, so it has no step {t}</source>
<translation>{key}은(는) 시퀀스가 아니므로 시점 {t}이(가) 없습니다</translation>
</message>
<message>
<source>{key} has no step {t}: T is {longest}</source>
<translation>{key}에는 시점 {t}이(가) 없습니다. T = {longest}입니다</translation>
</message>
<message>
<source>a Jacobian is shown for one example at a time, not for a batch</source>
<translation>야코비안은 배치가 아니라 예제 하나씩 보여 줍니다</translation>
</message>
<message>
<source>{count:,} × {width:,} entries are past the limit of {limit:,}; ask for some rows and columns</source>
<translation>원소 {count:,} × {width:,}개는 한도인 {limit:,}개를 넘습니다. 일부 행과 열만 고르세요</translation>
</message>
<message>
<source>input channel {number}</source>
<translation>입력 채널 {number}</translation>
</message>
<message>
<source>“{query}” attends most to “{key}”, with a weight of {weight}.</source>
<translation>“{query}”의 어텐션은 “{key}”에서 가장 크며, 가중치는 {weight}입니다.</translation>
</message>
<message>
<source>input patch</source>
<translation>입력 패치</translation>
</message>
<message>
<source>kernel</source>
<translation>커널</translation>
</message>
<message>
<source>products</source>
<translation>곱</translation>
</message>
<message>
<source>output channel {number}</source>
<translation>출력 채널 {number}</translation>
</message>
<message>
<source>upstream patch</source>
<translation>상류 패치</translation>
</message>
<message>
<source>flipped kernel</source>
<translation>뒤집은 커널</translation>
</message>
<message>
<source>The patch has a 0 for each weight that never lay on this entry.</source>
<translation>이 원소 위에 놓인 적이 없는 가중치 자리는 패치에서 0입니다.</translation>
</message>
<message>
<source>example {number}</source>
<translation>예제 {number}</translation>
</message>
<message>
<source>upstream</source>
<translation>상류</translation>
</message>
<message>
<source>inputs it met</source>
<translation>만난 입력</translation>
</message>
<message>
<source>upstream {slice}</source>
<translation>상류 {slice}</translation>
</message>
<message>
<source>values of {node}{slice}</source>
<translation>{node}{slice}의 값</translation>
</message>
<message>
<source>Attention weights</source>
<translation>어텐션 가중치</translation>
</message>
<message>
<source>Each row is a query. It shares out a weight of 1 among the keys above.</source>
<translation>각 행은 쿼리 하나입니다. 가중치 1을 위쪽의 키들에 나누어 줍니다.</translation>
</message>
<message>
<source>bias</source>
<translation>편향</translation>
</message>
<message>
<source>all places</source>
<translation>모든 위치</translation>
</message>
<message>
<source>Each entry sums upstream entries, each times a slope.</source>
<translation>각 원소는 상류 원소에 기울기를 곱해 더한 것입니다.</translation>
</message>
<message>
<source>One entry. Click another in the downstream gradient.</source>
<translation>원소 하나의 계산입니다. 하류 기울기에서 다른 원소를 클릭해 보세요.</translation>
</message>
<message>
<source>Each entry goes back to the place it was taken from. Repeats add up.</source>
<translation>각 원소는 가져온 자리로 돌아갑니다. 중복은 더해집니다.</translation>
</message>
<message>
<source>Every entry that went in gets the same share.</source>
<translation>들어간 모든 원소가 같은 몫을 받습니다.</translation>
</message>
<message>
<source>how the output depends on the node</source>
<translation>출력이 노드에 따라 변하는 정도</translation>
</message>
<message>
<source>× local</source>
<translation>× 국소</translation>
</message>
<message>
<source>how the node depends on its input</source>
<translation>노드가 입력에 따라 변하는 정도</translation>
</message>
<message>
<source>= downstream</source>
<translation>= 하류</translation>
</message>
<message>
<source>how the output depends on that input</source>
<translation>출력이 그 입력에 따라 변하는 정도</translation>
</message>
<message>
<source>Going forward computes {output}. Then the gradient goes back, wire by wire:</source>
<translation>순전파로 {output} 값을 계산합니다. 그다음 기울기가 연결선을 하나씩 거슬러 갑니다:</translation>
</message>
<message>
<source>Forward: {node}</source>
<translation>순전파: {node}</translation>
</message>
<message>
<source>Result · {shape}</source>
<translation>결과 · {shape}</translation>
</message>
<message>
<source>Every value is known now, and {output} = {loss}.</source>
<translation>이제 모든 값을 알고, {output} = {loss}입니다.</translation>
</message>
<message>
<source>The output changes one for one with itself. That 1 is the first upstream gradient.</source>
<translation>출력은 자기 자신과 똑같이 변합니다. 이 1이 첫 상류 기울기입니다.</translation>
</message>
<message>
<source>from {node}</source>
<translation>{node}에서</translation>
</message>
<message>
<source> at t = {t}</source>
<translation>, t = {t}</translation>
</message>
<message>
<source>Double-click the canvas to add a node, or type equations such as x = 4 and y = x ** 3.</source>
<translation>캔버스를 더블클릭해 노드를 추가하거나, x = 4와 y = x ** 3 같은 수식을 입력하세요.</translation>
</message>
<message>
<source>Through the delay to {input}</source>
<translation>지연을 거쳐 {input}까지</translation>
</message>
<message>
<source>Back through {operation} to {input}</source>
<translation>{operation} 역전파: {input}까지</translation>
</message>
<message>
<source>Jacobian form: a vector's gradient is a row.</source>
<translation>야코비안 형식: 벡터의 기울기는 행입니다.</translation>
</message>
<message>
<source>Click for the other convention.</source>
<translation>클릭하면 다른 규약으로 바뀝니다.</translation>
</message>
<message>
<source>from t = {t}, by the delay</source>
<translation>t = {t}에서 지연을 거쳐</translation>
</message>
<message>
<source>The upstream gradient is a sum of {count} messages:</source>
<translation>상류 기울기는 메시지 {count}개의 합입니다:</translation>
</message>
<message>
<source>= sum</source>
<translation>= 합</translation>
</message>
<message>
<source>= sum so far</source>
<translation>= 현재까지의 합</translation>
</message>
<message>
<source> at “{word}” (t = {t})</source>
<translation>, “{word}” (t = {t})</translation>
</message>
<message>
<source>The output {output} cannot be computed until these are mended:</source>
<translation>다음을 고쳐야 출력 {output}을(를) 계산할 수 있습니다:</translation>
</message>
<message>
<source>from {node} · {shape}</source>
<translation>입력 {node} · {shape}</translation>
</message>
<message>
<source>The backward pass begins</source>
<translation>역전파 시작</translation>
</message>
<message>
<source>One entry:</source>
<translation>원소 하나:</translation>
</message>
<message>
<source>{node} is used more than once, so its messages add up:</source>
<translation>{node}은(는) 여러 번 쓰이므로 메시지가 더해집니다:</translation>
</message>
<message>
<source>{node} is used more than once. More messages are to come:</source>
<translation>{node}은(는) 여러 번 쓰입니다. 메시지가 더 올 예정입니다:</translation>
</message>
<message>
<source>With the shared error signal, in the shape convention:</source>
<translation>공유되는 오차 신호로 쓰면 (모양 규약):</translation>
</message>
<message>
<source>It fell.</source>
<translation>줄었습니다.</translation>
</message>
<message>
<source>It did not fall. A smaller α may help.</source>
<translation>줄지 않았습니다. α를 줄여 보세요.</translation>
</message>
<message>
<source>Update the parameters</source>
<translation>매개변수 갱신</translation>
</message>
<message>
<source>Keep these weights and start again</source>
<translation>이 가중치를 적용하고 다시 시작</translation>
</message>
<message>
<source>An empty canvas</source>
<translation>빈 캔버스</translation>
</message>
<message>
<source>{output} is an input. Add an operation, and wire an input to it.</source>
<translation>{output}은(는) 입력입니다. 연산을 추가하고 입력을 연결하세요.</translation>
</message>
<message>
<source>Press Step, or the → key</source>
<translation>‘다음’ 또는 → 키를 누르세요</translation>
</message>
<message>
<source>The pass begins</source>
<translation>계산 시작</translation>
</message>
<message>
<source>Double-click a node to run to it. Click one to see all its numbers.</source>
<translation>노드를 더블클릭하면 그 노드까지 실행합니다. 클릭하면 모든 숫자를 봅니다.</translation>
</message>
<message>
<source>One entry. Click another in the result.</source>
<translation>원소 하나입니다. 결과에서 다른 원소를 클릭해 보세요.</translation>
</message>
<message>
<source>The input was broadcast, so the products are summed back to its shape.</source>
<translation>입력이 브로드캐스트되었으므로 곱을 더해 원래 모양으로 되돌립니다.</translation>
</message>
<message>
<source>this step</source>
<translation>이번 단계</translation>
</message>
<message>
<source>the first {count}</source>
<translation>처음 {count}개</translation>
</message>
<message>
<source>The same upstream gradient also goes to:</source>
<translation>같은 상류 기울기가 다음에도 전달됩니다:</translation>
</message>
<message>
<source>Go to this step.</source>
<translation>이 단계로 이동합니다.</translation>
</message>
<message>
<source>And {count} more.</source>
<translation>그 외 {count}개.</translation>
</message>
<message>
<source>Not finished yet</source>
<translation>아직 미완성입니다</translation>
</message>
<message>
<source>before this step</source>
<translation>이 단계 전까지</translation>
</message>
<message>
<source>Nothing to compute yet</source>
<translation>아직 계산할 것이 없습니다</translation>
</message>
<message>
<source>from the output itself</source>
<translation>출력 자신에게서</translation>
</message>
<message>
<source>No upstream entry depends on this one, so it gets nothing.</source>
<translation>이 원소에 의존하는 상류 원소가 없으므로 아무것도 받지 않습니다.</translation>
</message>
<message>
<source>local</source>
<translation>국소</translation>
</message>
<message>
<source>downstream</source>
<translation>하류</translation>
</message>
<message>
<source>The first infinite or undefined number is in the gradient of {node}.</source>
<translation>무한대나 정의되지 않은 수가 {node}의 기울기에서 처음 나타납니다.</translation>
</message>
<message>
<source>The first infinite or undefined number is in the value of {node}.</source>
<translation>무한대나 정의되지 않은 수가 {node}의 값에서 처음 나타납니다.</translation>
</message>
<message>
<source>a timeline is shown for one example at a time, not for a batch</source>
<translation>타임라인은 배치가 아니라 예제 하나씩 보여 줍니다</translation>
</message>
<message>
<source>this model has no sequence with a gradient, such as s[t] = ...</source>
<translation>이 모델에는 s[t] = ...처럼 기울기가 있는 시퀀스가 없습니다</translation>
</message>
<message>
<source>state</source>
<translation>상태</translation>
</message>
<message>
<source>the {role} must be a sequence with a gradient, and {name} is not{hint}</source>
<translation>{role}에는 기울기가 있는 시퀀스를 골라야 하는데, {name}은(는) 그렇지 않습니다{hint}</translation>
</message>
<message>
<source>the table by loss would have {entries:,} entries, past the limit of {limit:,}; leave it out (--no-table), or ask for a block</source>
<translation>손실별 표의 원소가 {entries:,}개로 한도인 {limit:,}개를 넘습니다. 표를 빼거나(--no-table) 일부만 고르세요</translation>
</message>
<message>
<source>a loss reaches a whole number of steps, 0 or more; not {reach}</source>
<translation>손실이 도달하는 시점 수는 0 이상의 정수여야 하는데, {reach}입니다</translation>
</message>
<message>
<source>truncation counts the steps from a loss to a state, but {loss} and {state} are sequences of different lengths; choose a state that is as long as {loss}</source>
<translation>절단은 손실에서 상태까지의 스텝 수를 세는데, {loss}와(과) {state}은(는) 길이가 다른 시퀀스입니다. {loss}와(과) 길이가 같은 상태를 고르세요</translation>
</message>
<message>
<source>; choose from {listed}</source>
<translation>. 다음 중에서 고르세요: {listed}</translation>
</message>
<message>
<source>steps are shown for one example at a time, not for a batch</source>
<translation>단계는 배치가 아니라 예제 하나씩 보여 줍니다</translation>
</message>
<message>
<source>there are no training curves yet; train the model first</source>
<translation>아직 학습 곡선이 없습니다. 먼저 모델을 학습시키세요</translation>
</message>
<message>
<source>{ending} holds {listed}, not {kind}{hint}</source>
<translation>{ending} 파일에 담을 수 있는 것은 {kind}이(가) 아니라 {listed}입니다{hint}</translation>
</message>
<message>
<source>it is for {kinds}, and this is the {kind}</source>
<translation>{kinds}에 쓰는 옵션인데, 이것은 {kind}입니다</translation>
</message>
<message>
<source>this export has all steps, unless it is the part in view</source>
<translation>보이는 부분만 내보낼 때가 아니면 모든 단계가 들어갑니다</translation>
</message>
<message>
<source>the ending {ending} is unknown</source>
<translation>알 수 없는 확장자입니다: {ending}</translation>
</message>
<message>
<source>the name has no ending</source>
<translation>이름에 확장자가 없습니다</translation>
</message>
<message>
<source>{cause}; the known ones are {known}</source>
<translation>{cause}. 쓸 수 있는 확장자: {known}</translation>
</message>
<message>
<source>the note or the sentence holds bytes that are not text</source>
<translation>메모나 문장에 텍스트가 아닌 바이트가 있습니다</translation>
</message>
<message>
<source>a tolerance is a number, 0 or more</source>
<translation>허용 오차는 0 이상의 숫자입니다</translation>
</message>
<message>
<source>passes are compared one example at a time, not as batches</source>
<translation>계산은 배치가 아니라 예제 하나씩 비교합니다</translation>
</message>
<message>
<source>a worksheet takes at most {limit} equations</source>
<translation>연습지에는 수식이 {limit}개까지만 들어갑니다</translation>
</message>
<message>
<source>the number of variants is 1 to {limit}, not {variants}</source>
<translation>변형 문제의 수는 1부터 {limit}까지여야 하는데, {variants}입니다</translation>
</message>
<message>
<source>{name} has no steps, so there is nothing to work out</source>
<translation>{name}에는 시점이 없어서 풀 것이 없습니다</translation>
</message>
<message>
<source>{name} is {shape}, too large to work by hand; a worksheet takes at most {limit} rows, columns, slices and steps</source>
<translation>{name}의 크기는 {shape}이며 손으로 풀기에는 너무 큽니다. 연습지는 행, 열, 슬라이스, 시점이 각각 최대 {limit}개입니다</translation>
</message>
<message>
<source>the table has {count:,} rows, and a spreadsheet opens {limit:,} at most</source>
<translation>표가 {count:,}행인데, 스프레드시트는 {limit:,}행까지만 엽니다</translation>
</message>
<message>
<source>{size:,} entries are too many for LaTeX; copy them as NumPy or as text</source>
<translation>원소 {size:,}개는 LaTeX로 쓰기에 너무 많습니다. NumPy나 텍스트로 복사하세요</translation>
</message>
<message>
<source>{cause}; .npz has no such limit</source>
<translation>{cause}. .npz에는 이런 한도가 없습니다</translation>
</message>
<message>
<source>this pass has {count:,} steps, and {what} holds {most:,} at most</source>
<translation>이 계산은 {count:,}단계인데, {what}에는 {most:,}단계까지만 들어갑니다</translation>
</message>
<message>
<source>the file would be past the limit of {limit:,} bytes, and could not be opened again; leave out some snapshots or data</source>
<translation>파일이 한도인 {limit:,}바이트를 넘어 다시 열 수 없게 됩니다. 스냅샷이나 데이터를 줄이세요</translation>
</message>
<message>
<source>a file holds arrays of at most {limit:,} real numbers, not {size:,} of type {dtype}</source>
<translation>파일에는 실수가 {limit:,}개 이하인 배열만 담을 수 있는데, {dtype} 형식의 값이 {size:,}개입니다</translation>
</message>
<message>
<source>an .npz file holds several arrays by name; give it to --set-from</source>
<translation>.npz 파일에는 여러 배열이 이름별로 들어 있습니다. --set-from에 지정하세요</translation>
</message>
<message>
<source>this printout leaves entries out (...); print all of it, or save it as .npy</source>
<translation>이 출력에는 생략된 원소(...)가 있습니다. 전부 출력하거나 .npy로 저장하세요</translation>
</message>
<message>
<source>“{body}” is not a list of numbers</source>
<translation>“{body}”은(는) 숫자 목록이 아닙니다</translation>
</message>
<message>
<source>there are no rows of numbers here{hint}</source>
<translation>여기에는 숫자로 된 행이 없습니다{hint}</translation>
</message>
<message>
<source>the row "{name}" sums up the others; delete it</source>
<translation>"{name}" 행은 다른 행을 요약한 것입니다. 이 행을 지우세요</translation>
</message>
<message>
<source>this row has no number under {name}</source>
<translation>이 행의 {name} 열에 숫자가 없습니다</translation>
</message>
<message>
<source>the array holds {dtype}, not real numbers</source>
<translation>배열에 실수가 아니라 {dtype} 값이 들어 있습니다</translation>
</message>
<message>
<source>shape {shape} is past the limit of {limit:,} entries</source>
<translation>모양 {shape}은(는) 한도인 원소 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>this is not a readable .npy array ({error})</source>
<translation>읽을 수 있는 .npy 배열이 아닙니다 ({error})</translation>
</message>
<message>
<source>{cell} is a spreadsheet's error, not a number</source>
<translation>{cell}은(는) 숫자가 아니라 스프레드시트의 오류입니다</translation>
</message>
<message>
<source>; a column of text needs a heading, unless it is the first</source>
<translation>. 첫 열이 아닌 텍스트 열에는 머리글이 있어야 합니다</translation>
</message>
<message>
<source>this row has {count} cells, but the first has {width}</source>
<translation>이 행의 셀은 {count}개인데 첫 행은 {width}개입니다</translation>
</message>
<message>
<source>{cell} could have a decimal or a thousands comma; use a point or nothing</source>
<translation>{cell}의 쉼표가 소수점인지 천 단위 구분인지 알 수 없습니다. 마침표를 쓰거나 쉼표를 빼세요</translation>
</message>
<message>
<source>“{cell}” in column {column} is not a number</source>
<translation>{column}열의 “{cell}”은(는) 숫자가 아닙니다</translation>
</message>
<message>
<source>this is a spreadsheet ({kind}); save the sheet as CSV</source>
<translation>스프레드시트({kind})입니다. 시트를 CSV로 저장하세요</translation>
</message>
<message>
<source>this is a table in {kind} format; write it out as CSV or JSON Lines</source>
<translation>{kind} 형식의 표입니다. CSV나 JSON Lines로 내보내세요</translation>
</message>
<message>
<source>this is a {kind} archive; unpack it, and give the file that is inside</source>
<translation>{kind} 압축 파일입니다. 압축을 풀고 안에 든 파일을 지정하세요</translation>
</message>
<message>
<source>this is not a text file, but {kind}</source>
<translation>텍스트 파일이 아닙니다: {kind}</translation>
</message>
<message>
<source>this is not a text file</source>
<translation>텍스트 파일이 아닙니다</translation>
</message>
<message>
<source>an Excel .xls or Word .doc file; save it as CSV or text</source>
<translation>Excel .xls 또는 Word .doc 파일입니다. CSV나 텍스트로 저장하세요</translation>
</message>
<message>
<source>a Word .docx file; save it as plain text</source>
<translation>Word .docx 파일입니다. 일반 텍스트로 저장하세요</translation>
</message>
<message>
<source>this is not {encoding} text</source>
<translation>{encoding} 텍스트가 아닙니다</translation>
</message>
<message>
<source>there is no encoding named {name}; try one such as utf-8, cp1252 or cp949</source>
<translation>{name}(이)라는 인코딩은 없습니다. utf-8, cp1252, cp949 같은 이름을 써 보세요</translation>
</message>
<message>
<source>a cell has a stray quote or is too long ({error}); write the word " as """"</source>
<translation>셀에 짝이 없는 따옴표가 있거나 셀이 너무 깁니다 ({error}). 단어 "는 """"로 적으세요</translation>
</message>
<message>
<source>this is not a file that can be written</source>
<translation>쓸 수 있는 파일이 아닙니다</translation>
</message>
<message>
<source>the model or its data comes from this file, so it is not overwritten; choose another name</source>
<translation>모델이나 데이터를 이 파일에서 읽었으므로 덮어쓰지 않습니다. 다른 이름을 고르세요</translation>
</message>
<message>
<source>there is no such file or lesson{hint}</source>
<translation>그런 파일이나 강의가 없습니다{hint}</translation>
</message>
<message>
<source>project</source>
<translation>프로젝트</translation>
</message>
<message>
<source>it names an optimizer that does not exist</source>
<translation>존재하지 않는 옵티마이저가 적혀 있습니다</translation>
</message>
<message>
<source>this is not a Gradient Explorer project</source>
<translation>Gradient Explorer 프로젝트가 아닙니다</translation>
</message>
<message>
<source>{path} has an id outside its table</source>
<translation>{path}에 표의 범위를 벗어난 id가 있습니다</translation>
</message>
<message>
<source>the rows of its training data do not fit its columns</source>
<translation>학습 데이터의 행이 열과 맞지 않습니다</translation>
</message>
<message>
<source>a training curve has lost some of its points</source>
<translation>학습 곡선의 점 일부가 빠져 있습니다</translation>
</message>
<message>
<source>snapshot</source>
<translation>스냅샷</translation>
</message>
<message>
<source>it lacks {path}</source>
<translation>{path} 항목이 없습니다</translation>
</message>
<message>
<source>{path} has shape {shape}, but its equation gives {expected}</source>
<translation>{path}의 모양은 {shape}인데, 수식으로는 {expected}입니다</translation>
</message>
<message>
<source>its pass has no step {step}</source>
<translation>이 계산에는 {step}단계가 없습니다</translation>
</message>
<message>
<source>there is no step {step}: this pass has steps 0 to {last}</source>
<translation>{step}단계는 없습니다. 이 계산은 0단계부터 {last}단계까지입니다</translation>
</message>
<message>
<source>the ids at {key} are wrong: {error}</source>
<translation>{key}의 id가 잘못되었습니다: {error}</translation>
</message>
<message>
<source>they are not those of its sentence</source>
<translation>문장의 id와 다릅니다</translation>
</message>
<message>
<source>it lacks the table that {path} has rows of</source>
<translation>{path}의 행이 속한 표가 없습니다</translation>
</message>
<message>
<source>{what} is not an array of numbers</source>
<translation>{what}의 값이 숫자 배열이 아닙니다</translation>
</message>
<message>
<source>this .npz holds arrays, but it is not a Gradient Explorer snapshot</source>
<translation>이 .npz에는 배열이 들어 있지만 Gradient Explorer 스냅샷은 아닙니다</translation>
</message>
<message>
<source>a wire of {node}</source>
<translation>{node}의 연결선</translation>
</message>
<message>
<source>this is not a Gradient Explorer {kind}</source>
<translation>Gradient Explorer {kind} 파일이 아닙니다</translation>
</message>
<message>
<source>this {kind} has format {version}, from a newer Gradient Explorer; this one reads up to format {newest}, so please update it</source>
<translation>이 {kind} 파일은 더 새로운 Gradient Explorer의 형식 {version}입니다. 이 버전은 형식 {newest}까지만 읽으니 업데이트하세요</translation>
</message>
<message>
<source>a sentence has {count} words but {labels} labels</source>
<translation>단어는 {count}개인데 레이블은 {labels}개인 문장이 있습니다</translation>
</message>
<message>
<source>the centre {centre} is outside a sentence of {count} words</source>
<translation>중심 위치 {centre}이(가) 단어 {count}개인 문장을 벗어납니다</translation>
</message>
<message>
<source>a hidden word lies outside a sentence of {count} words</source>
<translation>가린 단어가 단어 {count}개인 문장을 벗어납니다</translation>
</message>
<message>
<source>classes</source>
<translation>클래스</translation>
</message>
<message>
<source>values of {name}</source>
<translation>{name} 값</translation>
</message>
<message>
<source>this {kind} is damaged: {error}</source>
<translation>이 {kind} 파일은 손상되었습니다: {error}</translation>
</message>
<message>
<source>the file could not be opened again: {error}</source>
<translation>파일을 다시 열 수 없게 됩니다: {error}</translation>
</message>
<message>
<source>its list of {what} is cut short</source>
<translation>{what} 목록이 잘렸습니다</translation>
</message>
<message>
<source>its list of {what} has one twice</source>
<translation>{what} 목록에 중복이 있습니다</translation>
</message>
<message>
<source>the setting {name} cannot be {value}</source>
<translation>{name} 설정은 {value}일 수 없습니다</translation>
</message>
<message>
<source>this {kind} is damaged, or is not a {kind} ({cause})</source>
<translation>이 {kind} 파일은 손상되었거나 {kind} 파일이 아닙니다 ({cause})</translation>
</message>
<message>
<source>NumPy and PyTorch mean different things by {name}, and nothing here says which is meant; write {numpy} or {torch}</source>
<translation>{name}의 뜻은 NumPy와 PyTorch에서 다른데, 어느 쪽인지 알 수 없습니다. {numpy} 또는 {torch}(으)로 쓰세요</translation>
</message>
<message>
<source>{name} is not supported{hint}</source>
<translation>{name}은(는) 지원하지 않습니다{hint}</translation>
</message>
<message>
<source>wrong number of inputs; write {usage}</source>
<translation>입력의 개수가 맞지 않습니다. {usage}처럼 적으세요</translation>
</message>
<message>
<source>unknown function {name}{hint}</source>
<translation>알 수 없는 함수입니다: {name}{hint}</translation>
</message>
<message>
<source>{name} gives several pieces; write a, b = ... or pick one with [0]</source>
<translation>{name}의 결과는 여러 조각입니다. a, b = ...로 쓰거나 [0]으로 하나를 고르세요</translation>
</message>
<message>
<source>a value cannot be changed in place; leave inplace= out</source>
<translation>값은 제자리에서 바꿀 수 없습니다. inplace=를 빼세요</translation>
</message>
<message>
<source>{name} does not support {option}={value}</source>
<translation>{name}은(는) {option}={value}을(를) 지원하지 않습니다</translation>
</message>
<message>
<source>{name} cannot take {option}= here{hint}</source>
<translation>여기서는 {name}에 {option}= 옵션을 쓸 수 없습니다{hint}</translation>
</message>
<message>
<source>this gives two results: the values, and where they are</source>
<translation>결과가 값과 그 위치, 두 개입니다</translation>
</message>
<message>
<source>write the values to be joined as a list: [a, b]</source>
<translation>이어 붙일 값은 [a, b]처럼 리스트로 적으세요</translation>
</message>
<message>
<source>{module} cannot be imported; only numpy, torch and math are known</source>
<translation>{module}은(는) 가져올 수 없습니다. numpy, torch, math만 쓸 수 있습니다</translation>
</message>
<message>
<source>“{text}” is not part of the equation language</source>
<translation>“{text}”은(는) 수식 언어에 없는 표현입니다</translation>
</message>
<message>
<source>a tuple is not a value; write [a, b] for an array, and leave out a cache for the backward pass</source>
<translation>튜플은 값이 아닙니다. 배열은 [a, b]로 쓰고, 역전파용 cache는 빼세요</translation>
</message>
<message>
<source>in PyTorch {name} is a pair; write values, indices = ... where it is defined</source>
<translation>PyTorch에서 {name}은(는) 쌍입니다. 정의하는 곳에 values, indices = ...로 쓰세요</translation>
</message>
<message>
<source>{state} is a sequence: its brackets take t, t-1, t+1, T or a step's number; for rows counted from 0, write stack({state})[...]</source>
<translation>{state}은(는) 시퀀스입니다. 대괄호에는 t, t-1, t+1, T 또는 단계 번호를 씁니다. 0부터 세는 행은 stack({state})[...]로 쓰세요</translation>
</message>
<message>
<source>{initial} is not defined; steps go from {state}[1] to {state}[T]</source>
<translation>{initial}의 정의가 없습니다. 시점은 {state}[1]부터 {state}[T]까지입니다</translation>
</message>
<message>
<source>a delay is at most {limit} steps</source>
<translation>지연은 {limit}시점까지입니다</translation>
</message>
<message>
<source>the brackets hold no index</source>
<translation>대괄호 안에 인덱스가 없습니다</translation>
</message>
<message>
<source>Python would join these lists; write concatenate([a, b]) to join them, or array([...]) to add them</source>
<translation>파이썬에서는 두 리스트가 이어 붙습니다. 이으려면 concatenate([a, b]), 더하려면 array([...])를 쓰세요</translation>
</message>
<message>
<source>Python would repeat this list; write full(n, value) to repeat a number, or array([...]) to multiply</source>
<translation>파이썬에서는 이 리스트가 반복됩니다. 수를 반복하려면 full(n, value), 곱하려면 array([...])를 쓰세요</translation>
</message>
<message>
<source>{part} needs an initial state: add a line {initial} = ...</source>
<translation>{part}에는 초기 상태가 필요합니다. {initial} = ... 줄을 추가하세요</translation>
</message>
<message>
<source>; t counts steps only inside a sequence's brackets</source>
<translation>. t는 시퀀스의 대괄호 안에서만 시점을 뜻합니다</translation>
</message>
<message>
<source>; T counts steps only inside a sequence's brackets, and a transpose is W.T</source>
<translation>. T는 시퀀스의 대괄호 안에서만 시점을 뜻합니다. 전치는 W.T로 적습니다</translation>
</message>
<message>
<source>; it is a function, so write {name}(...)</source>
<translation>. 함수이므로 {name}(...)처럼 적으세요</translation>
</message>
<message>
<source>; for a power of e, write exp(...)</source>
<translation>. e의 거듭제곱은 exp(...)로 적으세요</translation>
</message>
<message>
<source>; to multiply, write {name} * (...)</source>
<translation>. 곱하려면 {name} * (...)처럼 적으세요</translation>
</message>
<message>
<source>; for a product write {a} @ {b} or {a} * {b}</source>
<translation>. 곱은 {a} @ {b} 또는 {a} * {b}처럼 적으세요</translation>
</message>
<message>
<source>unknown name {name}{hint}</source>
<translation>알 수 없는 이름입니다: {name}{hint}</translation>
</message>
<message>
<source>that block has no {name}; a value for each step needs [t], and no other may have it</source>
<translation>그 블록에는 {name}이(가) 없습니다. 단계마다 있는 값에만 [t]를 붙이세요</translation>
</message>
<message>
<source>{name} is not a number or an array here</source>
<translation>여기서 {name}은(는) 숫자나 배열이 아닙니다</translation>
</message>
<message>
<source>which size is meant must be a whole number</source>
<translation>몇 번째 크기인지는 정수로 적어야 합니다</translation>
</message>
<message>
<source>give this value a name, and ask for the size of that</source>
<translation>이 값에 이름을 붙이고, 그 이름으로 크기를 구하세요</translation>
</message>
<message>
<source>a size has at most {limit} operations</source>
<translation>크기에는 연산을 {limit}개까지만 쓸 수 있습니다</translation>
</message>
<message>
<source>write numbers here, not {number}; for a size, write shape={number}</source>
<translation>여기에는 {number} 대신 숫자를 적으세요. 크기라면 shape={number}처럼 적으세요</translation>
</message>
<message>
<source>expected a number, not “{part}”</source>
<translation>“{part}” 대신 숫자가 와야 합니다</translation>
</message>
<message>
<source>the rows of this list differ in length</source>
<translation>이 목록은 행마다 길이가 다릅니다</translation>
</message>
<message>
<source>a value has at most {limit} axes</source>
<translation>값의 축은 {limit}개까지입니다</translation>
</message>
<message>
<source>the model is past the limit of {limit:,} nodes</source>
<translation>모델이 한도인 노드 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>blocks are nested past the limit of {limit}</source>
<translation>블록이 한도인 {limit}겹보다 깊게 중첩되었습니다</translation>
</message>
<message>
<source>the block {name} needs indented lines: assignments, and then one return</source>
<translation>블록 {name}에는 들여 쓴 줄이 필요합니다. 대입문을 적고 마지막에 return을 하나 적으세요</translation>
</message>
<message>
<source>a block takes plain parameters, each with or without a default</source>
<translation>블록은 단순한 매개변수만 받습니다. 기본값은 있어도 되고 없어도 됩니다</translation>
</message>
<message>
<source>two parameters of {name} have the same name</source>
<translation>{name}의 두 매개변수가 이름이 같습니다</translation>
</message>
<message>
<source>a block cannot call itself: {circle}; for a recurrence, use s[t-1]</source>
<translation>블록은 자기 자신을 호출할 수 없습니다: {circle}. 순환에는 s[t-1]을 쓰세요</translation>
</message>
<message>
<source>a return belongs at the end of a block that begins with def</source>
<translation>return은 def로 시작하는 블록의 끝에 적어야 합니다</translation>
</message>
<message>
<source>the block {name} is defined twice</source>
<translation>블록 {name}이(가) 두 번 정의되었습니다</translation>
</message>
<message>
<source>syntax error: left of = there must be one name</source>
<translation>구문 오류: =의 왼쪽에는 이름 하나만 와야 합니다</translation>
</message>
<message>
<source>inside a block, left of = there are plain names; call it as h[t] = ... to use it at every step</source>
<translation>블록 안에서는 = 왼쪽에 이름만 적습니다. 시점마다 쓰려면 h[t] = ...처럼 호출하세요</translation>
</message>
<message>
<source>gradients start from the last equation, so {name} must be defined last</source>
<translation>기울기는 마지막 식에서 시작하므로 {name}을(를) 맨 마지막에 정의해야 합니다</translation>
</message>
<message>
<source>{name} is defined twice; it is also on line {first}. Give the new value a name of its own</source>
<translation>{name}이(가) 두 번 정의되었습니다. {first}번째 줄에도 있습니다. 새 값에는 다른 이름을 붙이세요</translation>
</message>
<message>
<source>{name} is an initial state, but there is no sequence {state}[t]</source>
<translation>{name}은(는) 초기 상태인데 시퀀스 {state}[t]가 없습니다</translation>
</message>
<message>
<source>{name} has a value for each step: write {state}[t] = ..., or use sum, mean or [T]</source>
<translation>{name}에는 시점마다 값이 있습니다. {state}[t] = ...로 적거나 sum, mean, [T]를 쓰세요</translation>
</message>
<message>
<source>give each result a name first, as in a, b = ...; return a, b</source>
<translation>먼저 각 결과에 이름을 붙이세요. 예: a, b = ...; return a, b</translation>
</message>
<message>
<source>{name} returns {count} values, and the line takes {taken}</source>
<translation>{name}은(는) 값 {count}개를 반환하는데, 이 줄은 {taken}개를 받습니다</translation>
</message>
<message>
<source>give the result a name, and make that the initial state</source>
<translation>결과에 이름을 붙이고, 그것을 초기 상태로 삼으세요</translation>
</message>
<message>
<source>the two sides differ in their number of values</source>
<translation>양변의 값 개수가 다릅니다</translation>
</message>
<message>
<source>left of = write {name}[t], or an initial state: {name}[0] or {name}[T+1]</source>
<translation>=의 왼쪽에는 {name}[t] 또는 초기 상태인 {name}[0], {name}[T+1]을 적으세요</translation>
</message>
<message>
<source>in place, this would also change {name}, which is read later; write x = x + ... for x += ...</source>
<translation>제자리 연산이면 뒤에서 읽는 {name}도 함께 바뀝니다. x += ... 대신 x = x + ...로 쓰세요</translation>
</message>
<message>
<source>{name} is {shape}, so it has no such sizes</source>
<translation>{name}은(는) {shape}이므로 그런 크기가 없습니다</translation>
</message>
<message>
<source>{left} {sign} {right} is not a finite, real number</source>
<translation>{left} {sign} {right}의 값은 유한한 실수가 아닙니다</translation>
</message>
<message>
<source>a whole shape is no number; pick one size, as in x.shape[0]</source>
<translation>모양 전체는 숫자가 아닙니다. x.shape[0]처럼 크기 하나를 고르세요</translation>
</message>
<message>
<source>entries cannot be changed in place; make a new value with where(...), masked_fill(...) or one_hot(...)</source>
<translation>성분을 제자리에서 바꿀 수 없습니다. where(...), masked_fill(...), one_hot(...)으로 새 값을 만드세요</translation>
</message>
<message>
<source>the equations are past the limit of {limit:,} characters</source>
<translation>수식이 한도인 {limit:,}자를 넘습니다</translation>
</message>
<message>
<source>syntax error: this {bracket} is never closed</source>
<translation>구문 오류: 이 {bracket} 괄호가 닫히지 않았습니다</translation>
</message>
<message>
<source>syntax error at “{rest}”</source>
<translation>“{rest}”에 구문 오류가 있습니다</translation>
</message>
<message>
<source>`{word}` is not part of the equation language; write a loop over time with s[t-1], a choice with where(...), and a layer with def</source>
<translation>`{word}`은(는) 수식 언어에 없습니다. 시간에 대한 반복은 s[t-1]로, 선택은 where(...)로, 층은 def로 쓰세요</translation>
</message>
<message>
<source>syntax error: expected `name = expression`; a note starts with #</source>
<translation>구문 오류: `이름 = 식`이 와야 합니다. 메모는 #으로 시작합니다</translation>
</message>
<message>
<source>syntax error: a step is written {wanted}</source>
<translation>구문 오류: 시점은 {wanted}처럼 적습니다</translation>
</message>
<message>
<source>syntax error at “{rest}”; is a *, a @ or a comma missing?</source>
<translation>“{rest}”에 구문 오류가 있습니다. *, @ 또는 쉼표가 빠졌나요?</translation>
</message>
<message>
<source>syntax error: the expression is not finished</source>
<translation>구문 오류: 식이 끝나지 않았습니다</translation>
</message>
<message>
<source>brackets are nested past the limit of {limit}</source>
<translation>괄호의 중첩이 한도인 {limit}겹을 넘습니다</translation>
</message>
<message>
<source>this definition is nested too deeply; split it over several names</source>
<translation>이 정의는 너무 깊이 중첩되어 있습니다. 여러 이름으로 나누세요</translation>
</message>
<message>
<source>a library's seed would not give the same numbers here; leave this line out, and write the numbers or load them from a file</source>
<translation>라이브러리의 시드로는 여기서 같은 수가 나오지 않습니다. 이 줄을 빼고, 수를 직접 쓰거나 파일에서 불러오세요</translation>
</message>
<message>
<source>syntax error: expected one `name = expression`, not “{text}”</source>
<translation>구문 오류: “{text}” 대신 `이름 = 식` 하나가 와야 합니다</translation>
</message>
<message>
<source>syntax error: this {token} closes nothing</source>
<translation>구문 오류: 이 {token} 괄호에는 짝이 없습니다</translation>
</message>
<message>
<source>; the same is written {same}</source>
<translation>. 같은 계산은 {same}(으)로 씁니다</translation>
</message>
<message>
<source>A bracket such as [a &gt; b] is 1 where that holds, and 0 elsewhere.</source>
<translation>[a &gt; b] 같은 괄호는 조건이 성립하면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>ones(n), typeset as a bold 1, is an array of that size in which all is 1.</source>
<translation>굵은 1로 표시하는 ones(n)은 모든 원소가 1인 그 크기의 배열입니다.</translation>
</message>
<message>
<source>onehot(y) is 1 at the entry y, counted from 0, and 0 at all others.</source>
<translation>onehot(y)는 0부터 세어 y번째 원소가 1이고 나머지는 0입니다.</translation>
</message>
<message>
<source>scatter undoes an index: it adds its input into zeros of the given size, at the place that was picked.</source>
<translation>scatter는 인덱싱을 되돌립니다. 주어진 크기의 0 배열에서, 골랐던 자리에 입력을 더합니다.</translation>
</message>
<message>
<source>reshape lays the same entries out in the given size, row by row.</source>
<translation>reshape는 같은 원소를 주어진 크기에 행 순서대로 늘어놓습니다.</translation>
</message>
<message>
<source>stack makes one array of a sequence, with a row for each step.</source>
<translation>stack은 시퀀스를 단계마다 한 행인 배열 하나로 만듭니다.</translation>
</message>
<message>
<source>permute puts the axes in the given order.</source>
<translation>permute는 축을 주어진 순서로 놓습니다.</translation>
</message>
<message>
<source>others gives, for each entry, the product of all the other entries.</source>
<translation>others는 원소마다 나머지 모든 원소의 곱을 줍니다.</translation>
</message>
<message>
<source>first keeps only the first 1 along the axis.</source>
<translation>first는 축을 따라 첫 번째 1만 남깁니다.</translation>
</message>
<message>
<source>stop(x) is x, but no gradient passes it.</source>
<translation>stop(x)는 x와 같지만, 기울기가 지나가지 않습니다.</translation>
</message>
<message>
<source>standardised(x) is x minus its mean, over the root of its variance plus eps.</source>
<translation>standardised(x)는 x에서 평균을 빼고, 분산에 eps를 더한 값의 제곱근으로 나눈 것입니다.</translation>
</message>
<message>
<source>weights(Q, K) is softmax(Q Kᵀ / √d): how much each query attends to each key.</source>
<translation>weights(Q, K)는 softmax(Q Kᵀ / √d)로, 각 쿼리가 각 키에 얼마나 주목하는지를 나타냅니다.</translation>
</message>
<message>
<source>K ⋆ x slides each kernel of K over x, and adds up the products at each place.</source>
<translation>K ⋆ x는 K의 각 커널을 x 위에서 밀면서 자리마다 곱을 더합니다.</translation>
</message>
<message>
<source>conv_transpose(δ, K) adds each kernel, times a place's δ, where that place looked. It is a convolution with the flipped kernel.</source>
<translation>conv_transpose(δ, K)는 각 커널에 한 자리의 δ를 곱해 그 자리가 본 곳에 더합니다. 뒤집은 커널로 하는 합성곱입니다.</translation>
</message>
<message>
<source>patch_sum(δ, x) adds up the patches of x, each times its place's δ.</source>
<translation>patch_sum(δ, x)는 x의 패치마다 그 자리의 δ를 곱해 모두 더합니다.</translation>
</message>
<message>
<source>unpool(δ, x) puts each window's δ where x was largest in that window.</source>
<translation>unpool(δ, x)는 각 윈도우의 δ를 그 윈도우에서 x가 가장 컸던 자리에 놓습니다.</translation>
</message>
<message>
<source>share_out(δ) adds each window's δ to every entry of that window.</source>
<translation>share_out(δ)는 각 윈도우의 δ를 그 윈도우의 모든 원소에 더합니다.</translation>
</message>
<message>
<source>σ is the sigmoid.</source>
<translation>σ는 시그모이드입니다.</translation>
</message>
<message>
<source>CE(o, y) is the cross-entropy of the scores o for the class y.</source>
<translation>CE(o, y)는 클래스 y에 대한 점수 o의 교차 엔트로피입니다.</translation>
</message>
<message>
<source>BCE(o, y) is the yes/no loss of the score o for the target y.</source>
<translation>BCE(o, y)는 목표 y에 대한 점수 o의 예/아니요 손실입니다.</translation>
</message>
<message>
<source>the rate of dropout must be at least 0 and below 1, not {rate}</source>
<translation>드롭아웃 비율은 0 이상 1 미만이어야 하는데, {rate}입니다</translation>
</message>
<message>
<source>{name} needs a vector or a matrix, not a scalar ()</source>
<translation>{name}에는 스칼라 ()가 아니라 벡터나 행렬이 필요합니다</translation>
</message>
<message>
<source>say along which axis, as in {name}(x, dim=-1)</source>
<translation>{name}(x, dim=-1)처럼 어느 축을 따를지 적으세요</translation>
</message>
<message>
<source>{name} works along the last axis, and in a column {shape} that has one entry; for the whole column write {name}(..., axis=0)</source>
<translation>{name}은(는) 마지막 축을 따라 계산하는데, 열 {shape}에서는 그 축의 원소가 하나뿐입니다. 열 전체에 적용하려면 {name}(..., axis=0)으로 쓰세요</translation>
</message>
<message>
<source>Where a base is 0, the slope of the power by its exponent counts as 0.</source>
<translation>밑이 0인 곳에서는 지수에 대한 거듭제곱의 기울기를 0으로 봅니다.</translation>
</message>
<message>
<source>Where an exponent is 0, the slope of the power by its base is 0.</source>
<translation>지수가 0인 곳에서는 밑에 대한 거듭제곱의 기울기가 0입니다.</translation>
</message>
<message>
<source>1 where both are true, and else 0.</source>
<translation>둘 다 참이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where at least one is true, and else 0.</source>
<translation>하나라도 참이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where x is 0, and else 0. It is written ~x.</source>
<translation>x가 0이면 1, 아니면 0입니다. ~x로 씁니다.</translation>
</message>
<message>
<source>True where x is not 0, as x.bool() is.</source>
<translation>x.bool()처럼 x가 0이 아닌 곳에서 참입니다.</translation>
</message>
<message>
<source>The identity matrix.</source>
<translation>단위 행렬입니다.</translation>
</message>
<message>
<source>0, 1, 2, ... up to a number; or from `start` up to `stop`.</source>
<translation>0, 1, 2, ...를 어떤 수 앞까지, 또는 `start`부터 `stop` 앞까지 늘어놓습니다.</translation>
</message>
<message>
<source>An array in which every entry is `value`.</source>
<translation>모든 원소가 `value`인 배열입니다.</translation>
</message>
<message>
<source>A size as a number, written x.shape[0] or len(x).</source>
<translation>크기를 숫자로 나타냅니다. x.shape[0] 또는 len(x)로 씁니다.</translation>
</message>
<message>
<source>this range has no entries, or too many</source>
<translation>이 범위에는 원소가 없거나 너무 많습니다</translation>
</message>
<message>
<source>shape mismatch: a window of {size} does not fit into {shape}</source>
<translation>모양 불일치: 크기 {size}의 윈도우가 {shape}에 들어가지 않습니다</translation>
</message>
<message>
<source>the windows together are past the limit of {limit:,} entries</source>
<translation>윈도우를 모두 합치면 한도인 원소 {limit:,}개를 넘습니다</translation>
</message>
<message>
<source>{name} is one number, or one for each axis</source>
<translation>{name}은(는) 숫자 하나이거나, 축마다 하나씩이어야 합니다</translation>
</message>
<message>
<source>shape mismatch: the input has {channels} channels, so the kernels need the shape (outputs, {channels}, {sizes}), and not {shape}</source>
<translation>모양 불일치: 입력의 채널이 {channels}개이므로 커널의 모양은 (출력 수, {channels}, {sizes})이어야 하는데, {shape}입니다</translation>
</message>
<message>
<source>shape mismatch: the bias needs one entry for each of {count} kernels, not {shape}</source>
<translation>모양 불일치: 편향에는 커널 {count}개마다 원소가 하나씩 필요한데, {shape}입니다</translation>
</message>
<message>
<source>At a tie in max or min, those that are tied share the gradient equally.</source>
<translation>max나 min에서 값이 같으면 같은 것끼리 기울기를 똑같이 나눕니다.</translation>
</message>
<message>
<source>1 where a is greater than b, and else 0.</source>
<translation>a가 b보다 크면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where a is less than b, and else 0.</source>
<translation>a가 b보다 작으면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where a is at least b, and else 0.</source>
<translation>a가 b 이상이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where a is at most b, and else 0.</source>
<translation>a가 b 이하이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where a equals b, and else 0.</source>
<translation>a가 b와 같으면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>1 where a differs from b, and else 0.</source>
<translation>a가 b와 다르면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>shape mismatch: {what} cannot combine {both}</source>
<translation>모양 불일치: {what} 연산으로 다음을 결합할 수 없습니다: {both}</translation>
</message>
<message>
<source>{noun} {value:g} is out of range for {among}</source>
<translation>{noun} {value:g}은(는) {among}의 범위를 벗어납니다</translation>
</message>
<message>
<source>{noun} {value:g} is not a whole number</source>
<translation>{noun} {value:g}은(는) 정수가 아닙니다</translation>
</message>
<message>
<source>a slice needs whole numbers, and a step that is not 0</source>
<translation>슬라이스에는 정수와 0이 아닌 간격이 필요합니다</translation>
</message>
<message>
<source>a mask cannot be an index, because the shape would depend on the numbers; use where(mask, x, 0) or x * mask</source>
<translation>모양이 값에 따라 달라지므로 마스크는 인덱스로 쓸 수 없습니다. where(mask, x, 0) 또는 x * mask를 쓰세요</translation>
</message>
<message>
<source>shape mismatch: gather needs as many axes in both, not {both}</source>
<translation>모양 불일치: gather의 두 입력은 축의 개수가 같아야 하는데 {both}입니다</translation>
</message>
<message>
<source>too many indices for {shape}</source>
<translation>{shape}에 쓰기에는 인덱스가 너무 많습니다</translation>
</message>
<message>
<source>this index picks no entries of {shape}</source>
<translation>이 인덱스는 {shape}에서 아무 원소도 고르지 않습니다</translation>
</message>
<message>
<source>index</source>
<translation>인덱스</translation>
</message>
<message>
<source>{part} cannot be an index</source>
<translation>{part}은(는) 인덱스로 쓸 수 없습니다</translation>
</message>
<message>
<source>shape mismatch: the two indices are {both}</source>
<translation>모양 불일치: 두 인덱스가 {both}입니다</translation>
</message>
<message>
<source>{name} needs either numbers or shape=, and not both</source>
<translation>{name}에는 숫자와 shape= 중 하나만 적어야 합니다</translation>
</message>
<message>
<source>{name}({written}) may mean a shape or numbers; write {name}(shape={written}) or {name}({numbers})</source>
<translation>{name}({written})은(는) 모양일 수도 숫자일 수도 있습니다. {name}(shape={written}) 또는 {name}({numbers})(으)로 쓰세요</translation>
</message>
<message>
<source>init= and seed= are for numbers that are drawn, but here they are written out; for a size, write {name}(shape=...)</source>
<translation>init=와 seed=는 무작위로 뽑는 숫자에 쓰는데, 여기에는 숫자가 직접 적혀 있습니다. 크기라면 {name}(shape=...)처럼 적으세요</translation>
</message>
<message>
<source>a shape is made of whole numbers above 0, not {shape}</source>
<translation>모양은 0보다 큰 정수로 적어야 하는데, {shape}입니다</translation>
</message>
<message>
<source>init is one of {listed}; not {init}</source>
<translation>init은 {listed} 중 하나여야 하는데, {init}입니다</translation>
</message>
<message>
<source>a seed is a whole number, 0 or more</source>
<translation>시드는 0 이상의 정수입니다</translation>
</message>
<message>
<source>scale is a number</source>
<translation>scale은 숫자여야 합니다</translation>
</message>
<message>
<source>a vector or matrix needs at least one entry</source>
<translation>벡터나 행렬에는 원소가 하나 이상 필요합니다</translation>
</message>
<message>
<source>a sequence needs a list, with one entry for each step</source>
<translation>시퀀스에는 시점마다 원소가 하나씩 든 목록이 필요합니다</translation>
</message>
<message>
<source>of= is one of {listed}; not {feature}</source>
<translation>of=는 {listed} 중 하나여야 하는데, {feature}입니다</translation>
</message>
<message>
<source>the radius is a whole number from 0 to {limit:,}</source>
<translation>반경은 0부터 {limit:,}까지의 정수입니다</translation>
</message>
<message>
<source>there is no class {wanted}{hint}</source>
<translation>그런 클래스가 없습니다: {wanted}{hint}</translation>
</message>
<message>
<source>shape mismatch: {shape} does not end in {sizes}</source>
<translation>모양 불일치: {shape}이(가) {sizes}(으)로 끝나지 않습니다</translation>
</message>
<message>
<source>shape mismatch: the weight or the bias does not fit {shape}</source>
<translation>모양 불일치: 가중치나 편향이 {shape}에 맞지 않습니다</translation>
</message>
<message>
<source>shape mismatch: batch_norm has {count} channels, and is given {shape}</source>
<translation>모양 불일치: batch_norm의 채널은 {count}개인데, {shape}을(를) 받았습니다</translation>
</message>
<message>
<source>batch_norm needs both a mean and a variance, or neither</source>
<translation>batch_norm에는 평균과 분산을 둘 다 주거나 둘 다 주지 않아야 합니다</translation>
</message>
<message>
<source>shape mismatch: @ cannot multiply {shape} by {other}; {why}</source>
<translation>모양 불일치: {shape} @ {other} 곱은 계산할 수 없습니다. {why}</translation>
</message>
<message>
<source>the subscripts {text} do not fit {shapes}</source>
<translation>첨자 {text}이(가) {shapes}에 맞지 않습니다</translation>
</message>
<message>
<source>use * with a scalar</source>
<translation>스칼라에는 *를 쓰세요</translation>
</message>
<message>
<source>dot pairs every matrix of one stack with every matrix of the other, which is not supported; write that with einsum, or use @ to multiply them pair by pair</source>
<translation>dot은 한 묶음의 모든 행렬을 다른 묶음의 모든 행렬과 짝짓는데, 이는 지원하지 않습니다. einsum으로 쓰거나, 한 쌍씩 곱하려면 @를 쓰세요</translation>
</message>
<message>
<source>outer needs two vectors, not {shape} and {other}</source>
<translation>outer에는 벡터 두 개가 필요한데, {shape}, {other}입니다</translation>
</message>
<message>
<source>the inner sizes {a} and {b} differ</source>
<translation>안쪽 크기가 서로 다릅니다({a}, {b})</translation>
</message>
<message>
<source>shape mismatch: the index {letter} has sizes {a} and {b}</source>
<translation>모양 불일치: 첨자 {letter}의 크기가 {a}와(과) {b}(으)로 다릅니다</translation>
</message>
<message>
<source>their stacks {a} and {b} differ</source>
<translation>묶음의 크기가 {a}와(과) {b}(으)로 다릅니다</translation>
</message>
<message>
<source>class</source>
<translation>클래스</translation>
</message>
<message>
<source>{count} scores (0 to {last})</source>
<translation>점수 {count}개(0부터 {last}까지)</translation>
</message>
<message>
<source>shape mismatch: cross_entropy needs a vector of scores and one class number, not {shape} and {other}</source>
<translation>모양 불일치: cross_entropy에는 점수 벡터와 클래스 번호 하나가 필요한데, {shape}, {other}입니다</translation>
</message>
<message>
<source>shape mismatch: {name} would compare every entry with every other, {both}, because it is given {shapes}; flatten both</source>
<translation>모양 불일치: {name}에 {shapes}이(가) 주어져 모든 원소를 서로 비교하게 됩니다({both}). 둘 다 flatten 하세요</translation>
</message>
<message>
<source>this diagonal has no entries</source>
<translation>이 대각선에는 원소가 없습니다</translation>
</message>
<message>
<source>{widths} is not a width before and after each axis of {shape}</source>
<translation>{widths}은(는) {shape}의 각 축 앞뒤에 붙일 너비가 아닙니다</translation>
</message>
<message>
<source>the result would have shape {shape}; a value has at most {limit} axes</source>
<translation>결과의 모양이 {shape}이(가) 되는데, 값의 축은 {limit}개까지입니다</translation>
</message>
<message>
<source>{name} is a whole number up to {limit:,}, not {value}</source>
<translation>{name}은(는) {limit:,} 이하의 정수여야 하는데, {value}입니다</translation>
</message>
<message>
<source>{name} is at least {least}, not {value}</source>
<translation>{name}은(는) {least} 이상이어야 하는데, {value}입니다</translation>
</message>
<message>
<source>{name} is a number, not {value}</source>
<translation>{name}은(는) 숫자여야 하는데, {value}입니다</translation>
</message>
<message>
<source>{name} is one of {listed}; not {value}</source>
<translation>{name}은(는) {listed} 중 하나여야 하는데, {value}입니다</translation>
</message>
<message>
<source>axis {axis} is out of range for {shape}</source>
<translation>축 {axis}은(는) {shape}의 범위를 벗어납니다</translation>
</message>
<message>
<source>{axis} names one axis twice</source>
<translation>{axis}에 같은 축이 두 번 들어 있습니다</translation>
</message>
<message>
<source>{name} needs a value with {count} axes, not {shape}</source>
<translation>{name}에는 축이 {count}개인 값이 필요한데, {shape}입니다</translation>
</message>
<message>
<source>the padding of a pooling is at most half its window</source>
<translation>풀링의 패딩은 윈도우의 절반까지입니다</translation>
</message>
<message>
<source>shape mismatch: nll_loss needs a class number for each row</source>
<translation>모양 불일치: nll_loss에는 행마다 클래스 번호가 하나씩 필요합니다</translation>
</message>
<message>
<source>shape mismatch: scores of the shape {shape} need class numbers of the shape {rows}, and not {other}</source>
<translation>모양 불일치: 모양이 {shape}인 점수에는 모양이 {rows}인 클래스 번호가 필요한데, {other}입니다</translation>
</message>
<message>
<source>shape mismatch: the {count:,} entries of {shape} do not fill {wanted}</source>
<translation>모양 불일치: {shape}의 원소 {count:,}개로는 {wanted}을(를) 꼭 맞게 채울 수 없습니다</translation>
</message>
<message>
<source>start={start} comes after end={end}</source>
<translation>start={start}이(가) end={end}보다 뒤에 있습니다</translation>
</message>
<message>
<source>shape mismatch: {shape} cannot be repeated to {wanted}</source>
<translation>모양 불일치: {shape}을(를) 반복해 {wanted}(으)로 만들 수 없습니다</translation>
</message>
<message>
<source>{axes} does not name every axis of {shape}</source>
<translation>{axes}에 {shape}의 모든 축이 들어 있지 않습니다</translation>
</message>
<message>
<source>shape mismatch: {both} cannot be joined along axis {axis}</source>
<translation>모양 불일치: 축 {axis}을(를) 따라 다음을 이어 붙일 수 없습니다: {both}</translation>
</message>
<message>
<source>shape mismatch: one list cannot hold {both}</source>
<translation>모양 불일치: 한 목록에 함께 담을 수 없습니다: {both}</translation>
</message>
<message>
<source>there are {count} pieces, not {wanted}</source>
<translation>조각은 {wanted}개가 아니라 {count}개입니다</translation>
</message>
<message>
<source>transpose(0, 1) leaves a matrix as it is in NumPy, and swaps its axes in PyTorch; write np.transpose(x, (0, 1)) or torch.transpose(x, 0, 1)</source>
<translation>transpose(0, 1)은 NumPy에서는 행렬을 그대로 두고, PyTorch에서는 축을 맞바꿉니다. np.transpose(x, (0, 1)) 또는 torch.transpose(x, 0, 1)로 쓰세요</translation>
</message>
<message>
<source>concat joins scalars and vectors, not {shape}; flatten it first, or give axis=</source>
<translation>concat은 스칼라와 벡터를 이어 붙이는데, {shape}입니다. 먼저 flatten으로 펴거나 axis=를 적으세요</translation>
</message>
<message>
<source>shape mismatch: the sizes {cuts} do not add up to {length}</source>
<translation>모양 불일치: 크기 {cuts}의 합이 {length}이(가) 아닙니다</translation>
</message>
<message>
<source>shape mismatch: {length} entries do not split into {count} equal pieces</source>
<translation>모양 불일치: 원소 {length}개를 같은 크기의 조각 {count}개로 나눌 수 없습니다</translation>
</message>
<message>
<source>Where a norm or a standard deviation is 0, its slope counts as 0.</source>
<translation>노름이나 표준편차가 0인 곳에서는 그 기울기를 0으로 봅니다.</translation>
</message>
<message>
<source>At a tie, the first of the tied entries gets all of the gradient.</source>
<translation>값이 같으면 그중 첫 번째 원소가 기울기를 모두 받습니다.</translation>
</message>
<message>
<source>p is 1 or more; for the largest entry write amax(abs(x))</source>
<translation>p는 1 이상이어야 합니다. 가장 큰 원소를 구하려면 amax(abs(x))로 쓰세요</translation>
</message>
<message>
<source>with an order, linalg.norm of a matrix is not taken over its entries, and is not supported; for the root of the sum of all squares, leave the order out</source>
<translation>차수를 준 행렬의 linalg.norm은 원소에 대한 노름이 아니며, 지원하지 않습니다. 모든 제곱의 합의 제곱근을 구하려면 차수를 빼세요</translation>
</message>
<message>
<source>step is 1, 2, ... from the start, or -1, -2, ... from the end</source>
<translation>step은 처음부터 1, 2, ... 또는 끝에서부터 -1, -2, ...입니다</translation>
</message>
<message>
<source>a whole sequence can be one value only if it has steps, and as many in every example; write [t] after its name, or use sum or mean</source>
<translation>시퀀스 전체를 값 하나로 쓰려면 시점이 있어야 하고 모든 예제에서 그 수가 같아야 합니다. 이름 뒤에 [t]를 적거나 sum, mean을 쓰세요</translation>
</message>
<message>
<source>shape mismatch: [t] needs one value with a row for each of the {steps} steps, not {shape}</source>
<translation>모양 불일치: [t]에는 {steps}개 시점마다 행이 하나씩 있는 값 하나가 필요한데, {shape}입니다</translation>
</message>
<message>
<source>a delay needs a sequence, and one initial value that is not one</source>
<translation>지연에는 시퀀스와, 시퀀스가 아닌 초기값 하나가 필요합니다</translation>
</message>
<message>
<source>shape mismatch: the initial state is {shape}, but each step is {other}</source>
<translation>모양 불일치: 초기 상태는 {shape}인데 각 시점은 {other}입니다</translation>
</message>
<message>
<source>{name} needs a sequence</source>
<translation>{name}에는 시퀀스가 필요합니다</translation>
</message>
<message>
<source>step {step} is out of range: T is {shortest}</source>
<translation>시점 {step}은(는) 범위를 벗어납니다. T = {shortest}입니다</translation>
</message>
<message>
<source>the axis of {name} is 0, or left out</source>
<translation>{name}의 axis는 0이거나 생략해야 합니다</translation>
</message>
<message>
<source>“{name}” cannot be a class: write one word, without B- or I-</source>
<translation>“{name}”은(는) 클래스가 될 수 없습니다. B-나 I- 없이 한 단어로 적으세요</translation>
</message>
<message>
<source>there is a class {name} already</source>
<translation>{name} 클래스는 이미 있습니다</translation>
</message>
<message>
<source>the training sentences have no labelled entities</source>
<translation>학습 문장에 레이블이 붙은 개체가 없습니다</translation>
</message>
<message>
<source>the model asks for {kind}, but it is to learn {listed}</source>
<translation>모델은 {kind} 유형을 요구하는데, 학습할 유형은 {listed}입니다</translation>
</message>
<message>
<source>the corpus has no {kind}{hint} (it has {listed})</source>
<translation>말뭉치에 없는 유형입니다: {kind}{hint} (있는 유형: {listed})</translation>
</message>
<message>
<source>this model is no tagger: it has no loss against label() or labels()</source>
<translation>이 모델은 태거가 아닙니다. label()이나 labels()에 대한 손실이 없습니다</translation>
</message>
<message>
<source>this text has no labels; it suits the lesson on predicting the next character</source>
<translation>이 텍스트에는 레이블이 없습니다. 다음 글자를 예측하는 강의에 알맞습니다</translation>
</message>
<message>
<source>{scores} needs one score for each of the {count} classes</source>
<translation>{scores}에는 클래스 {count}개마다 점수가 하나씩 필요합니다</translation>
</message>
<message>
<source>the held-out sentences come from one file</source>
<translation>검증 문장은 파일 하나에서 읽습니다</translation>
</message>
<message>
<source>a seed is a whole number from 0 to {limit:,}</source>
<translation>시드는 0부터 {limit:,}까지의 정수입니다</translation>
</message>
<message>
<source>The stored values of {names} do not suit this run, so the seed replaces them.</source>
<translation>{names}의 저장된 값은 이번 학습에 맞지 않아 시드에서 새로 뽑습니다.</translation>
</message>
<message>
<source>the vectors have {width} entries</source>
<translation>벡터의 성분은 {width}개입니다</translation>
</message>
<message>
<source>{name} must be 1 or more</source>
<translation>{name} 값은 1 이상이어야 합니다</translation>
</message>
<message>
<source>a model that reads no sentences trains on one table of numbers</source>
<translation>문장을 읽지 않는 모델은 숫자 표 하나로 학습합니다</translation>
</message>
<message>
<source>the loss does not depend on {name}</source>
<translation>손실이 {name}에 의존하지 않습니다</translation>
</message>
<message>
<source>a run of 0 epochs takes no updates</source>
<translation>에포크가 0이면 갱신을 하지 않습니다</translation>
</message>
<message>
<source>{name} takes its values from the table</source>
<translation>{name}의 값은 표에서 가져옵니다</translation>
</message>
<message>
<source>another option gives {name} its value</source>
<translation>다른 옵션이 {name}의 값을 정합니다</translation>
</message>
<message>
<source>a table of numbers, {encoding}</source>
<translation>숫자 표, {encoding}</translation>
</message>
<message>
<source>plain text, {encoding}</source>
<translation>일반 텍스트, {encoding}</translation>
</message>
<message>
<source>column {heading} holds NaN or an infinity, or a number too large to train on</source>
<translation>{heading} 열에 NaN, 무한대 또는 학습하기에 너무 큰 수가 있습니다</translation>
</message>
<message>
<source>{name} from {columns}</source>
<translation>{name} ← {columns}</translation>
</message>
<message>
<source>Columns: {fed}.</source>
<translation>열: {fed}.</translation>
</message>
<message>
<source>say which of the columns ({headings}) go to which input ({needs}), under Data or with --map NAME=COLUMNS</source>
<translation>열({headings}) 가운데 어느 것이 어느 입력({needs})으로 가는지 데이터 창이나 --map NAME=COLUMNS로 지정하세요</translation>
</message>
<message>
<source>column {heading} holds no numbers, so it cannot feed {name}</source>
<translation>{heading} 열에는 숫자가 없어서 {name}에 넣을 수 없습니다</translation>
</message>
<message>
<source>--map takes an input and its columns, as in x=a,b; {name} is not an input{hint}</source>
<translation>--map에는 x=a,b처럼 입력과 그 열을 적습니다. {name}은(는) 입력이 아닙니다{hint}</translation>
</message>
<message>
<source>Not used: {columns}.</source>
<translation>쓰지 않는 열: {columns}.</translation>
</message>
<message>
<source>Kept as written in the model: {names}.</source>
<translation>모델에 적힌 값을 그대로 쓰는 입력: {names}.</translation>
</message>
<message>
<source>{name} takes {needed} columns, not {count}</source>
<translation>{name}에는 열 {needed}개가 필요한데, {count}개입니다</translation>
</message>
<message>
<source>{name} takes {count}</source>
<translation>{name}: {count}개</translation>
</message>
<message>
<source>the target {name} lies between 0 and 1, but column {columns} holds {value:g}; choose another under Data or with --map NAME=COLUMNS</source>
<translation>정답 {name}은(는) 0과 1 사이여야 하는데 {columns} 열에 {value:g}이(가) 있습니다. 데이터 창이나 --map NAME=COLUMNS로 다른 열을 고르세요</translation>
</message>
<message>
<source>there is no column {word}{hint}</source>
<translation>그런 열이 없습니다: {word}{hint}</translation>
</message>
<message>
<source>it has none</source>
<translation>입력 없음</translation>
</message>
<message>
<source>the model reads words and the corpus has characters, so it cannot resume</source>
<translation>모델은 단어를 읽는데 말뭉치는 글자 단위여서 이어서 학습할 수 없습니다</translation>
</message>
<message>
<source>there are no sentences to train on</source>
<translation>학습할 문장이 없습니다</translation>
</message>
<message>
<source>the model has no table for word vectors, such as E = param(shape=(vocabulary, 50))</source>
<translation>모델에 E = param(shape=(vocabulary, 50)) 같은 단어 벡터 표가 없습니다</translation>
</message>
<message>
<source>the vectors have {size} entries, but {key} has {width} columns</source>
<translation>벡터의 원소는 {size}개인데 {key}의 열은 {width}개입니다</translation>
</message>
<message>
<source>the training process stopped (exit code {code}); it may have run out of memory</source>
<translation>학습 프로세스가 멈췄습니다(종료 코드 {code}). 메모리가 부족했을 수 있습니다</translation>
</message>
<message>
<source>{error}. The weights are those after update {done}.</source>
<translation>{error}. 가중치는 {done}번째 갱신 직후의 것입니다.</translation>
</message>
<message>
<source>the run has updates 1 to {count}, not {update}</source>
<translation>이 실행의 갱신은 1번부터 {count}번까지이고, {update}번은 없습니다</translation>
</message>
<message>
<source>this run cannot be replayed: its data or its starting weights are no longer in the project, or it ran on a machine that rounds differently</source>
<translation>이 실행은 재현할 수 없습니다. 데이터나 시작 가중치가 프로젝트에 더는 없거나, 반올림 방식이 다른 컴퓨터에서 실행되었습니다</translation>
</message>
<message>
<source>this document holds no training run</source>
<translation>이 문서에는 학습 실행이 없습니다</translation>
</message>
<message>
<source>the model reads no labelled sentences</source>
<translation>모델이 레이블이 있는 문장을 읽지 않습니다</translation>
</message>
<message>
<source>the model has no table for word vectors</source>
<translation>모델에 단어 벡터 표가 없습니다</translation>
</message>
<message>
<source>there is no option {name}{hint}</source>
<translation>그런 옵션이 없습니다: {name}{hint}</translation>
</message>
<message>
<source>the optimizer is one of {listed}; not {optimizer}</source>
<translation>옵티마이저는 {listed} 중 하나여야 하는데, {optimizer}입니다</translation>
</message>
<message>
<source>the model reads sentences, not a table of numbers</source>
<translation>모델이 숫자 표가 아니라 문장을 읽습니다</translation>
</message>
<message>
<source>the model reads no words</source>
<translation>모델이 단어를 읽지 않습니다</translation>
</message>
<message>
<source>words are hidden only from a model that tags them</source>
<translation>단어는 태깅하는 모델에서만 가립니다</translation>
</message>
<message>
<source>the model has no size called {name}</source>
<translation>모델에 {name}(이)라는 크기가 없습니다</translation>
</message>
<message>
<source>the model has no window</source>
<translation>모델에 윈도우가 없습니다</translation>
</message>
<message>
<source>the model has no dropout node; write one, as in dropout(h, 0.2)</source>
<translation>모델에 드롭아웃 노드가 없습니다. dropout(h, 0.2)처럼 적으세요</translation>
</message>
<message>
<source>the model carries no state from step to step</source>
<translation>모델에 단계 사이로 넘기는 상태가 없습니다</translation>
</message>
<message>
<source>the model has not been trained yet</source>
<translation>모델이 아직 학습되지 않았습니다</translation>
</message>
<message>
<source>a run that resumes keeps the model's own vectors; give no file of them</source>
<translation>이어서 하는 학습은 모델의 벡터를 그대로 씁니다. 벡터 파일을 지정하지 마세요</translation>
</message>
<message>
<source>the trained weights of {names} do not fit the new sizes; keep the sizes, or start again from the seed</source>
<translation>{names}의 학습된 가중치가 새 크기와 맞지 않습니다. 크기를 그대로 두거나 시드에서 다시 시작하세요</translation>
</message>
<message>
<source>an option is of the wrong kind: {error}</source>
<translation>옵션의 종류가 맞지 않습니다: {error}</translation>
</message>
<message>
<source>{name} must be a finite number, 0 or more</source>
<translation>{name} 값은 0 이상의 유한한 숫자여야 합니다</translation>
</message>
<message>
<source>{name} is past the limit of {limit:,}</source>
<translation>{name} 값이 한도({limit:,})를 넘습니다</translation>
</message>
<message>
<source>a known mistake brings its own backward pass</source>
<translation>알려진 실수는 자체 역전파를 씁니다</translation>
</message>
<message>
<source>a run that resumes goes on learning {listed} too</source>
<translation>이어서 학습하면 {listed}도 계속 배웁니다</translation>
</message>
<message>
<source>the output depends on no parameter that is free to change</source>
<translation>출력이 바꿀 수 있는 어떤 매개변수에도 의존하지 않습니다</translation>
</message>
<message>
<source>training diverged at update {number}: the {what}. Try a smaller rate, or clipping</source>
<translation>{number}번째 갱신에서 학습이 발산했습니다. {what}. 학습률을 낮추거나 클리핑을 써 보세요</translation>
</message>
<message>
<source>this model reads no sentences, so it needs a table of numbers to train on</source>
<translation>이 모델은 문장을 읽지 않으므로 학습할 숫자 표가 필요합니다</translation>
</message>
<message>
<source>gradient is not finite</source>
<translation>기울기가 유한하지 않습니다</translation>
</message>
<message>
<source>loss is {loss:.3g}</source>
<translation>손실이 {loss:.3g}입니다</translation>
</message>
<message>
<source>The slope of x³</source>
<translation>x³의 기울기</translation>
</message>
<message>
<source>A slope is a sensitivity. At x = 4 it is 48, so nudging x by 0.01 moves y by about 0.48. Step to the end, then drag the number on x's card to 1: the slope falls to 3.</source>
<translation>기울기는 민감도입니다. x = 4에서 48이므로 x를 0.01 움직이면 y는 약 0.48 변합니다. 끝까지 진행한 뒤 x 카드의 숫자를 1로 끌어 보세요. 기울기가 3으로 줄어듭니다.</translation>
</message>
<message>
<source>The chain rule</source>
<translation>연쇄 법칙</translation>
</message>
<message>
<source>z depends on x only by way of y, so dz/dx = dz/dy · dy/dx = 3 · 2x. Each backward step multiplies the gradient so far (upstream) by one node's own slope (local).</source>
<translation>z는 y를 통해서만 x에 의존하므로 dz/dx = dz/dy · dy/dx = 3 · 2x입니다. 역전파의 각 단계는 지금까지의 기울기(상류)에 노드 자신의 기울기(국소)를 곱합니다.</translation>
</message>
<message>
<source>(x + y) · max(y, z)</source>
<translation>(x + y) · max(y, z)</translation>
</message>
<message>
<source>+ hands its gradient to both inputs, max routes it to the winner, and × swaps its inputs. y is used twice, so it receives two messages, and they add up: 2 + 3 = 5.</source>
<translation>+는 기울기를 두 입력에 그대로 주고, max는 큰 쪽으로 보내며, ×는 두 입력을 맞바꿉니다. y는 두 번 쓰이므로 메시지 두 개를 받고, 이들은 더해집니다: 2 + 3 = 5.</translation>
</message>
<message>
<source>A sigmoid neuron</source>
<translation>시그모이드 뉴런</translation>
</message>
<message>
<source>The sigmoid's slope is h(1 − h), so it needs only its own result. Each weight's gradient is that slope times the input it multiplies. Make z large and watch all of them fade.</source>
<translation>시그모이드의 기울기는 h(1 − h)이므로 자기 결과만 있으면 됩니다. 각 가중치의 기울기는 여기에 그 가중치가 곱하는 입력을 곱한 값입니다. z를 크게 해서 모두 사라지는 것을 보세요.</translation>
</message>
<message>
<source>The Jacobians of Wx + b and f(z)</source>
<translation>Wx + b와 f(z)의 야코비안</translation>
</message>
<message>
<source>For vectors, a local gradient is a Jacobian: diag(f′(z)) through f, I for b, and W for x. W's own would be 2 × 6 and mostly zero, so the outer product δxᵀ takes its place.</source>
<translation>벡터에서 국소 기울기는 야코비안입니다. f는 diag(f′(z)), b는 I, x는 W입니다. W의 야코비안은 2 × 6이고 대부분 0이므로 외적 δxᵀ로 대신합니다.</translation>
</message>
<message>
<source>Rows or columns: two conventions</source>
<translation>행인가 열인가: 두 가지 규약</translation>
</message>
<message>
<source>In Jacobian form a gradient is a row, and the chain rule is a plain product. In the shape convention it has its variable's shape, and the update is a plain subtraction. Step back through tanh, and press Ctrl+J to switch.</source>
<translation>야코비안 형식에서는 기울기가 행이고 연쇄 법칙이 단순한 곱입니다. 모양 규약에서는 기울기가 변수와 모양이 같고 갱신이 단순한 뺄셈입니다. tanh의 역전파 단계에서 Ctrl+J를 눌러 바꿔 보세요.</translation>
</message>
<message>
<source>Softmax is not elementwise</source>
<translation>소프트맥스는 원소별 연산이 아니다</translation>
</message>
<message>
<source>Each probability depends on every score, so the Jacobian is diag(p) − ppᵀ, with no zeros. Together with −log it simplifies: the gradient of o is p, less 1 at the right class.</source>
<translation>각 확률이 모든 점수에 의존하므로 야코비안은 0이 없는 diag(p) − ppᵀ입니다. −log와 합치면 간단해져서, o의 기울기는 p에서 정답 클래스만 1을 뺀 값입니다.</translation>
</message>
<message>
<source>Softmax as the activation f</source>
<translation>활성화 함수 f로 쓴 소프트맥스</translation>
</message>
<message>
<source>Some notes suggest softmax for f. It works, but δ = u ⊙ f′(z) no longer holds: each entry of z moves all of h. Step back through softmax, then press S on its card to swap it for tanh.</source>
<translation>f로 소프트맥스를 제안하는 강의 노트도 있습니다. 쓸 수는 있지만 δ = u ⊙ f′(z)는 성립하지 않습니다. z의 각 원소가 h 전체를 움직이기 때문입니다. 소프트맥스를 거슬러 가 본 뒤, 그 카드에서 S를 눌러 tanh로 바꿔 보세요.</translation>
</message>
<message>
<source>A two-layer network</source>
<translation>2층 신경망</translation>
</message>
<message>
<source>Forward keeps every value. Backward visits each node once and reuses what the later ones worked out. The weights change only afterwards, in the last step.</source>
<translation>순전파는 모든 값을 보관합니다. 역전파는 각 노드를 한 번씩 방문하며 뒤쪽 노드의 결과를 재사용합니다. 가중치는 그 뒤 마지막 단계에서만 바뀝니다.</translation>
</message>
<message>
<source>Checking with numerical gradients</source>
<translation>수치 미분으로 검사하기</translation>
</message>
<message>
<source>(f(x + h) − f(x − h)) / 2h is simple, approximate and slow: two forward passes for each number. Open Check to compare it with backpropagation, and the cost view under Derive to see what sharing δ saves.</source>
<translation>(f(x + h) − f(x − h)) / 2h는 단순하지만 근삿값이고 느립니다. 숫자 하나에 순전파가 두 번 필요합니다. 검사 탭에서 역전파와 비교하고, 유도 탭의 비용 보기에서 δ 공유로 얼마나 아끼는지 보세요.</translation>
</message>
<message>
<source>Deep networks</source>
<translation>심층 신경망</translation>
</message>
<message>
<source>A minibatch</source>
<translation>미니배치</translation>
</message>
<message>
<source>Each row of X is an example, and all four share w and b. Their errors are 1, −1, 3 and 1, and the mean hands each a quarter. b was added to every row, so it gets the sum: ∂J/∂b = 1. Xᵀ adds them up for w.</source>
<translation>X의 각 행이 예제 하나이고, 네 예제가 w와 b를 공유합니다. 오차는 1, −1, 3, 1이고, 평균은 각각에 4분의 1씩을 넘깁니다. b는 모든 행에 더해졌으므로 그 합을 받습니다: ∂J/∂b = 1. w의 몫은 Xᵀ가 더해 줍니다.</translation>
</message>
<message>
<source>Batch norm ties examples together</source>
<translation>배치 정규화는 예제를 서로 묶습니다</translation>
</message>
<message>
<source>J reads only the first example, yet all four entries of x get a gradient, by way of the batch's mean and variance. They add up to 0, because moving the whole batch changes nothing.</source>
<translation>J는 첫 번째 예제만 읽지만, 배치의 평균과 분산을 거쳐 x의 네 원소가 모두 기울기를 받습니다. 배치 전체를 옮겨도 달라지는 것이 없으므로 그 합은 0입니다.</translation>
</message>
<message>
<source>Convolution and pooling</source>
<translation>합성곱과 풀링</translation>
</message>
<message>
<source>One kernel K slides over x. Pooling keeps the 6 and the 8, so only those two places of y get a gradient. K gets the sum of the two patches that it saw there. x gets a copy of K on each patch, and where they overlap, 1 + 1 = 2.</source>
<translation>커널 K 하나가 x 위를 지나갑니다. 풀링은 6과 8을 남기므로 y에서는 그 두 자리만 기울기를 받습니다. K는 거기서 본 두 패치의 합을 받습니다. x는 패치마다 K의 복사본을 받고, 겹치는 곳은 1 + 1 = 2입니다.</translation>
</message>
<message>
<source>Residual connections</source>
<translation>잔차 연결</translation>
</message>
<message>
<source>Each layer adds f to its input, so its slope is 1 + 0.1, and x gets 1.1³ = 1.331. Step to the end, then set skip to 0. Only the way through f is left, and x gets 0.1³ = 0.001.</source>
<translation>각 층은 입력에 f를 더하므로 기울기가 1 + 0.1이고, x는 1.1³ = 1.331을 받습니다. 끝까지 진행한 뒤 skip을 0으로 바꿔 보세요. f를 지나는 길만 남아 x는 0.1³ = 0.001을 받습니다.</translation>
</message>
<message>
<source>Words and windows</source>
<translation>단어와 윈도우</translation>
</message>
<message>
<source>word2vec with negative sampling</source>
<translation>네거티브 샘플링을 쓰는 word2vec</translation>
</message>
<message>
<source>Only the rows that were looked up get a gradient. The update pulls the neighbour's vector U[o] towards the centre word's, and pushes the two random words U[k] away. The one that scores 2 is pushed by σ(2) = 0.88, the other by only 0.12.</source>
<translation>찾아 쓴 행만 기울기를 받습니다. 갱신은 이웃 단어의 벡터 U[o]를 중심 단어의 벡터 쪽으로 당기고, 무작위로 뽑은 두 단어 U[k]는 밀어냅니다. 점수가 2인 단어는 σ(2) = 0.88만큼, 다른 단어는 0.12만큼만 밀립니다.</translation>
</message>
<message>
<source>The window score s = uᵀf(Wx + b)</source>
<translation>윈도우 점수 s = uᵀf(Wx + b)</translation>
</message>
<message>
<source>x joins the vectors of the words around “Paris”. The local error signal δ = u ⊙ f′(z) is computed once, before the activation, and shared: ∂s/∂b = δ, ∂s/∂x = Wᵀδ, and ∂s/∂W = δxᵀ with the local input signal x. Notes that keep δ as a row write δᵀxᵀ.</source>
<translation>x는 “Paris” 주변 단어의 벡터를 이은 것입니다. 국소 오차 신호 δ = u ⊙ f′(z)는 활성화 전에서 한 번 계산해 공유합니다: ∂s/∂b = δ, ∂s/∂x = Wᵀδ, 그리고 국소 입력 신호 x와 곱해 ∂s/∂W = δxᵀ. δ를 행으로 두는 강의 노트에서는 δᵀxᵀ로 적습니다.</translation>
</message>
<message>
<source>Is it a place? The yes/no loss</source>
<translation>장소인가? 예/아니요 손실</translation>
</message>
<message>
<source>σ(s) is the probability that the centre word is a place. The loss multiplies every gradient of the score by σ(s) − y. Click a word that is not a place and see the signs flip.</source>
<translation>σ(s)는 중심 단어가 장소일 확률입니다. 손실은 점수의 모든 기울기에 σ(s) − y를 곱합니다. 장소가 아닌 단어를 클릭해 부호가 바뀌는 것을 보세요.</translation>
</message>
<message>
<source>A word that stands twice</source>
<translation>두 번 나오는 단어</translation>
</message>
<message>
<source>∂J/∂x splits into five slots, and each goes to its word's vector, so word vectors are learned too. “in” stands on both sides of “Paris” and gets the sum. Press Why? to see both.</source>
<translation>∂J/∂x는 다섯 자리로 나뉘어 각 단어의 벡터로 가므로 단어 벡터도 학습됩니다. “in”은 “Paris”의 양쪽에 있어 그 합을 받습니다. ‘왜?’를 눌러 둘 다 확인하세요.</translation>
</message>
<message>
<source>The window classifier</source>
<translation>윈도우 분류기</translation>
</message>
<message>
<source>Which class is the centre word? Press Step to compute the loss J, then keep going: the gradient flows back to each weight and word vector as upstream × local = downstream.</source>
<translation>중심 단어는 어느 클래스일까요? ‘다음’을 눌러 손실 J를 계산하고 계속 진행하세요. 기울기가 상류 × 국소 = 하류로 각 가중치와 단어 벡터까지 되돌아갑니다.</translation>
</message>
<message>
<source>Through time</source>
<translation>시간을 따라</translation>
</message>
<message>
<source>A scalar RNN</source>
<translation>스칼라 RNN</translation>
</message>
<message>
<source>One cell, used at every step. δ at step t is its own loss's C′V plus what is carried from the future, δ⁺w(1 − s²). Select x or y to edit the inputs and targets.</source>
<translation>셀 하나를 모든 시점에서 씁니다. 시점 t의 δ는 자기 손실의 C′V에 미래에서 넘어온 δ⁺w(1 − s²)를 더한 값입니다. x나 y를 선택해 입력과 목표를 편집하세요.</translation>
</message>
<message>
<source>Losses that cancel</source>
<translation>상쇄되는 손실</translation>
</message>
<message>
<source>δ at a step holds all later losses, not just the next one. Here the second loss pulls the first state up and the third pulls it down, so δ₁ = 0 − 1 + 1 = 0. Open By loss: the terms add up, and their sizes do not.</source>
<translation>한 시점의 δ는 바로 다음 손실만이 아니라 이후의 모든 손실을 담습니다. 여기서는 둘째 손실이 첫 상태를 올리고 셋째 손실이 내리므로 δ₁ = 0 − 1 + 1 = 0입니다. 손실별 창을 열어 보세요. 항은 더해지지만 크기는 더해지지 않습니다.</translation>
</message>
<message>
<source>An RNN tagger</source>
<translation>RNN 태거</translation>
</message>
<message>
<source>The state s reads the sentence from left to right, and δ returns from right to left. U, W and V are shared, so their gradients are sums over all steps.</source>
<translation>상태 s는 문장을 왼쪽에서 오른쪽으로 읽고, δ는 오른쪽에서 왼쪽으로 돌아옵니다. U, W, V는 공유되므로 그 기울기는 모든 시점에 대한 합입니다.</translation>
</message>
<message>
<source>With matrices, order matters</source>
<translation>행렬에서는 순서가 중요합니다</translation>
</message>
<message>
<source>The scalar δ⁺w(1 − s²) becomes Wᵀ((1 − s²) ⊙ δ⁺): the slope first, then the transposed matrix. Read literally, it gives wrong numbers. To see them, open Check, choose Turn a bug on, and pick wrong order.</source>
<translation>스칼라 식 δ⁺w(1 − s²)는 Wᵀ((1 − s²) ⊙ δ⁺)가 됩니다. 먼저 활성화의 기울기를, 그다음 전치 행렬을 곱합니다. 글자 그대로 읽으면 틀린 값이 나옵니다. 검사에서 ‘버그 켜기’를 열고 ‘잘못된 순서’를 골라 확인해 보세요.</translation>
</message>
<message>
<source>Vanishing gradients</source>
<translation>기울기 소실</translation>
</message>
<message>
<source>Only the last step has a loss. Each step back multiplies δ by a Jacobian of norm 0.7 or less, so on the log axis under Norms it falls in a straight line. Pin the curve, then raise the scale of W.</source>
<translation>마지막 시점에만 손실이 있습니다. 한 시점 되돌아갈 때마다 노름이 0.7 이하인 야코비안을 곱하므로 δ는 노름 창의 로그 축에서 직선으로 떨어집니다. 곡선을 고정한 뒤 W 배율을 높여 보세요.</translation>
</message>
<message>
<source>Exploding gradients</source>
<translation>기울기 폭주</translation>
</message>
<message>
<source>With a large W each step back stretches δ, although many units are saturated. The gradient's norm is near 2,000, so the update throws the weights far away, and the loss rises. Open Norms, clip at 1, and look again.</source>
<translation>W가 크면 많은 유닛이 포화되어도 한 시점 되돌아갈 때마다 δ가 커집니다. 기울기의 노름이 2,000에 가까워 갱신이 가중치를 멀리 날려 보내고 손실이 커집니다. 노름 창에서 클리핑을 1로 하고 다시 보세요.</translation>
</message>
<message>
<source>Gates and layers</source>
<translation>게이트와 층</translation>
</message>
<message>
<source>A GRU tagger</source>
<translation>GRU 태거</translation>
</message>
<message>
<source>The update gate z mixes the old state with a new one. Where z is near 1, δ passes back through z ⊙ h almost unchanged, with no matrix in its way. A gate's card holds its weights; G opens it.</source>
<translation>갱신 게이트 z는 이전 상태와 새 상태를 섞습니다. z가 1에 가까우면 δ는 행렬을 거치지 않고 z ⊙ h를 통해 거의 그대로 되돌아갑니다. 가중치는 게이트 카드 안에 있고, G를 누르면 펼쳐집니다.</translation>
</message>
<message>
<source>An LSTM tagger</source>
<translation>LSTM 태거</translation>
</message>
<message>
<source>There are two states. Choose c on the timeline: its δ is carried back by the forget gate alone. The δ of h has to pass through four matrices. A gate's card holds its weights; G opens it.</source>
<translation>상태가 둘입니다. 타임라인에서 c를 고르세요. c의 δ는 망각 게이트만 거쳐 되돌아갑니다. h의 δ는 행렬 네 개를 지나야 합니다. 가중치는 게이트 카드 안에 있고, G를 누르면 펼쳐집니다.</translation>
</message>
<message>
<source>A GRU on the long input</source>
<translation>긴 입력을 읽는 GRU</translation>
</message>
<message>
<source>The input of the lesson on vanishing gradients, read by a GRU whose update gate starts nearly closed to change. Pin each lesson's curve under Norms to compare them.</source>
<translation>기울기 소실 강의의 입력을, 처음에는 상태를 거의 바꾸지 않는 갱신 게이트를 가진 GRU가 읽습니다. 노름 창에서 각 강의의 곡선을 고정해 비교하세요.</translation>
</message>
<message>
<source>An LSTM on the long input</source>
<translation>긴 입력을 읽는 LSTM</translation>
</message>
<message>
<source>The input of the lesson on vanishing gradients, read by an LSTM whose forget gate starts near 1. Choose the state c, and pin its curve under Norms beside the RNN's.</source>
<translation>기울기 소실 강의의 입력을, 망각 게이트가 1 가까이에서 시작하는 LSTM이 읽습니다. 상태 c를 고르고 노름 창에서 RNN의 곡선 옆에 고정하세요.</translation>
</message>
<message>
<source>Two layers</source>
<translation>두 개의 층</translation>
</message>
<message>
<source>p reads s. So later losses reach s by two wires: from s one step on, and from p within this step, which also brings the step's own loss. Choose either layer on the timeline.</source>
<translation>p는 s를 읽습니다. 그래서 이후의 손실은 두 연결선으로 s에 닿습니다. 한 시점 뒤의 s에서, 그리고 이 시점의 p에서입니다. p 쪽으로는 이 시점의 자기 손실도 함께 옵니다. 타임라인에서 층을 골라 보세요.</translation>
</message>
<message>
<source>Both directions</source>
<translation>양방향</translation>
</message>
<message>
<source>s reads from the left and p from the right, so each word sees the whole sentence. Choose p on the timeline: its δ is carried from the past.</source>
<translation>s는 왼쪽부터, p는 오른쪽부터 읽으므로 각 단어가 문장 전체를 봅니다. 타임라인에서 p를 고르세요. p의 δ는 과거에서 넘어옵니다.</translation>
</message>
<message>
<source>Attention</source>
<translation>어텐션</translation>
</message>
<message>
<source>An encoder and a decoder</source>
<translation>인코더와 디코더</translation>
</message>
<message>
<source>The encoder h has three steps and no loss of its own. The decoder s has two, and starts from h[T]. So all of the encoder's δ comes through that one wire: 10, then 5, then 2.5. Unroll the graph to see it.</source>
<translation>인코더 h는 세 스텝이고 자기 손실이 없습니다. 디코더 s는 두 스텝이며 h[T]에서 시작합니다. 그래서 인코더의 δ는 모두 그 연결선 하나로 들어옵니다. 10, 5, 2.5 순서입니다. 그래프를 펼쳐서 확인해 보세요.</translation>
</message>
<message>
<source>Attention weights route the gradient</source>
<translation>어텐션 가중치가 기울기의 길을 정합니다</translation>
</message>
<message>
<source>Each row of A says how much one word reads from every word, and adds up to 1. J looks only at the last word, so each row of V gets just the weight that this word gave it. Compare ∂J/∂V with the last row of A.</source>
<translation>A의 각 행은 한 단어가 각 단어에서 얼마나 읽어 오는지를 나타내며, 합은 1입니다. J는 마지막 단어만 보므로, V의 각 행은 그 단어가 준 가중치를 그대로 받습니다. ∂J/∂V를 A의 마지막 행과 비교해 보세요.</translation>
</message>
<message>
<source>A transformer block</source>
<translation>트랜스포머 블록</translation>
</message>
<message>
<source>Only attention mixes tokens. The loss is on the second token, and back through mlp the gradient stays in that row of h. Attention spreads it to the first row of x. The third gets 0, because the causal mask hides later tokens.</source>
<translation>토큰을 섞는 것은 어텐션뿐입니다. 손실은 두 번째 토큰에 있고, mlp를 거슬러 가도 기울기는 h의 그 행에만 머뭅니다. 어텐션은 이를 x의 첫 번째 행으로 퍼뜨립니다. 인과 마스크가 뒤의 토큰을 가리므로 세 번째 행은 0을 받습니다.</translation>
</message>
<message>
<source>Real text</source>
<translation>실제 텍스트</translation>
</message>
<message>
<source>The trained window tagger</source>
<translation>학습된 윈도우 태거</translation>
</message>
<message>
<source>The same classifier, larger, trained, and told each word's shape, end and start. Type any sentence. Correct a label, then press Learn to take one update on it.</source>
<translation>같은 분류기를 더 크게 만들어 학습했고, 각 단어의 형태와 끝, 시작도 알려 줍니다. 영어 문장을 입력해 보세요. 레이블을 고친 뒤 ‘배우기’를 누르면 한 번 갱신합니다.</translation>
</message>
<message>
<source>Paris Hilton, or the Hilton in Paris?</source>
<translation>패리스 힐튼인가, 파리의 힐튼 호텔인가?</translation>
</message>
<message>
<source>Only its neighbours can tell a person from a place. Press Why? to see which words count. Then type: Samuel Quinn was arrested in the Hilton Hotel in Paris in April 1989.</source>
<translation>사람인지 장소인지는 이웃 단어만이 알려 줍니다. ‘왜?’를 눌러 어느 단어가 중요한지 보세요. 그다음 이 문장을 입력해 보세요: Samuel Quinn was arrested in the Hilton Hotel in Paris in April 1989.</translation>
</message>
<message>
<source>An LSTM tagger in both directions</source>
<translation>양방향 LSTM 태거</translation>
</message>
<message>
<source>The strongest tagger here, still untrained: press Train. Each direction computes its gates with one matrix, and takes them apart by slices.</source>
<translation>여기서 가장 강한 태거이며 아직 학습 전입니다. ‘학습’을 누르세요. 각 방향은 행렬 하나로 게이트를 계산하고 슬라이스로 나눕니다.</translation>
</message>
<message>
<source>A convolutional tagger</source>
<translation>합성곱 태거</translation>
</message>
<message>
<source>The sentence is one matrix, and the same kernels slide over every three words. So the gradient of K1 is a sum over all places. For real text, raise embedding to 32 and hidden to 64, and press Train.</source>
<translation>문장 전체가 행렬 하나이고, 같은 커널이 세 단어씩 훑고 지나갑니다. 그래서 K1의 기울기는 모든 위치에 대한 합입니다. 실제 글에 쓰려면 embedding을 32로, hidden을 64로 올리고 학습을 누르세요.</translation>
</message>
<message>
<source>An attention tagger</source>
<translation>어텐션 태거</translation>
</message>
<message>
<source>Each word asks with a query, and takes the values of the words whose keys match. Step to a, and see where each of the four heads looks. For real text, raise embedding to 32 and hidden to 64, and press Train.</source>
<translation>각 단어는 쿼리로 묻고, 키가 맞는 단어들의 값을 가져옵니다. a까지 진행해서 네 헤드가 각각 어디를 보는지 확인하세요. 실제 글에 쓰려면 embedding을 32로, hidden을 64로 올리고 학습을 누르세요.</translation>
</message>
<message>
<source>Predicting the next character</source>
<translation>다음 글자 예측</translation>
</message>
<message>
<source>Each step predicts the character that follows. Press Train, and under Data load any text or download Alice. Then start, and watch the samples turn into words.</source>
<translation>각 시점이 다음 글자를 예측합니다. ‘학습’을 누르고 데이터 창에서 텍스트를 불러오거나 Alice를 내려받으세요. 학습하면서 샘플이 단어가 되어 가는 것을 보세요.</translation>
</message>
<message>
<source>Comparisons</source>
<translation>비교</translation>
</message>
<message>
<source>Functions</source>
<translation>함수</translation>
</message>
<message>
<source>−1, 0 or 1.</source>
<translation>−1, 0 또는 1입니다.</translation>
</message>
<message>
<source>It is flat wherever it has a slope, so no gradient passes.</source>
<translation>기울기가 있는 곳은 모두 평평하므로 기울기가 지나가지 않습니다.</translation>
</message>
<message>
<source>Arithmetic</source>
<translation>산술</translation>
</message>
<message>
<source>The sum of two values.</source>
<translation>두 값의 합입니다.</translation>
</message>
<message>
<source>The difference of two values.</source>
<translation>두 값의 차입니다.</translation>
</message>
<message>
<source>The product, entry by entry.</source>
<translation>원소별 곱입니다.</translation>
</message>
<message>
<source>The quotient, entry by entry.</source>
<translation>원소별 나눗셈입니다.</translation>
</message>
<message>
<source>The quotient, rounded down.</source>
<translation>몫을 내림한 값입니다.</translation>
</message>
<message>
<source>What is left of a after taking b away a whole number of times.</source>
<translation>a에서 b를 정수 번 빼고 남은 나머지입니다.</translation>
</message>
<message>
<source>It moves one for one with a. A larger b is taken away that many times.</source>
<translation>a와 똑같이 움직입니다. b가 커지면 그 횟수만큼 더 빠집니다.</translation>
</message>
<message>
<source>a to the power b; also written a ^ b.</source>
<translation>a의 b제곱입니다. a ^ b로도 씁니다.</translation>
</message>
<message>
<source>The negative, written -x.</source>
<translation>부호를 바꿉니다. -x로 씁니다.</translation>
</message>
<message>
<source>The same value under another name, as in y = x.</source>
<translation>y = x처럼 같은 값에 다른 이름을 붙입니다.</translation>
</message>
<message>
<source>Passes the value on, and no gradient back.</source>
<translation>값은 넘기고 기울기는 되돌리지 않습니다.</translation>
</message>
<message>
<source>The larger of two values, entry by entry.</source>
<translation>원소별로 두 값 중 큰 값입니다.</translation>
</message>
<message>
<source>The smaller of two values, entry by entry.</source>
<translation>원소별로 두 값 중 작은 값입니다.</translation>
</message>
<message>
<source>e to the power x.</source>
<translation>e의 x제곱입니다.</translation>
</message>
<message>
<source>The natural logarithm; also written ln.</source>
<translation>자연로그입니다. ln으로도 씁니다.</translation>
</message>
<message>
<source>The square root.</source>
<translation>제곱근입니다.</translation>
</message>
<message>
<source>The sine.</source>
<translation>사인입니다.</translation>
</message>
<message>
<source>The cosine.</source>
<translation>코사인입니다.</translation>
</message>
<message>
<source>The absolute value. Its slope at 0 is 0.</source>
<translation>절댓값입니다. 0에서의 기울기는 0입니다.</translation>
</message>
<message>
<source>x times x.</source>
<translation>x 곱하기 x입니다.</translation>
</message>
<message>
<source>The slope is 2 x.</source>
<translation>기울기는 2 x입니다.</translation>
</message>
<message>
<source>1 over the square root.</source>
<translation>제곱근의 역수입니다.</translation>
</message>
<message>
<source>It is x to the power −½, so the slope is −½ times the cube of the result.</source>
<translation>x의 −½제곱이므로 기울기는 결과의 세제곱에 −½을 곱한 값입니다.</translation>
</message>
<message>
<source>1 over x.</source>
<translation>x의 역수입니다.</translation>
</message>
<message>
<source>The slope is minus the square of the result.</source>
<translation>기울기는 결과의 제곱에 음의 부호를 붙인 값입니다.</translation>
</message>
<message>
<source>log(1 + x), exact even for a tiny x.</source>
<translation>log(1 + x)이며, x가 아주 작아도 정확합니다.</translation>
</message>
<message>
<source>The slope is 1 / (1 + x).</source>
<translation>기울기는 1 / (1 + x)입니다.</translation>
</message>
<message>
<source>exp(x) − 1, exact even for a tiny x.</source>
<translation>exp(x) − 1이며, x가 아주 작아도 정확합니다.</translation>
</message>
<message>
<source>The slope is that of exp.</source>
<translation>기울기는 exp의 기울기와 같습니다.</translation>
</message>
<message>
<source>The logarithm to base 2.</source>
<translation>밑이 2인 로그입니다.</translation>
</message>
<message>
<source>The slope is that of the natural logarithm, divided by log 2.</source>
<translation>기울기는 자연로그의 기울기를 log 2로 나눈 값입니다.</translation>
</message>
<message>
<source>The tangent.</source>
<translation>탄젠트입니다.</translation>
</message>
<message>
<source>The slope is 1 plus the square of the result.</source>
<translation>기울기는 결과의 제곱에 1을 더한 값입니다.</translation>
</message>
<message>
<source>The whole part of x, as x.long() is.</source>
<translation>x.long()처럼 x의 정수 부분입니다.</translation>
</message>
<message>
<source>The error function.</source>
<translation>오차 함수입니다.</translation>
</message>
<message>
<source>The slope is a bell curve, 2 / √π times exp(−x²).</source>
<translation>기울기는 종 모양 곡선으로, 2 / √π 곱하기 exp(−x²)입니다.</translation>
</message>
<message>
<source>True as 1 and false as 0, as x.float() is.</source>
<translation>x.float()처럼 참은 1로, 거짓은 0으로 바꿉니다.</translation>
</message>
<message>
<source>The gradient passes unchanged.</source>
<translation>기울기는 그대로 지나갑니다.</translation>
</message>
<message>
<source>a where the condition is true, and b elsewhere.</source>
<translation>조건이 참인 곳에서는 a, 나머지에서는 b입니다.</translation>
</message>
<message>
<source>Each entry's gradient goes to the input that was chosen there, and the other gets 0.</source>
<translation>각 원소의 기울기는 그 자리에서 선택된 입력으로 가고, 다른 입력은 0을 받습니다.</translation>
</message>
<message>
<source>x, but with `value` where the mask is true.</source>
<translation>x와 같되, 마스크가 참인 곳은 `value`입니다.</translation>
</message>
<message>
<source>An entry that was covered had no effect, so its gradient is 0.</source>
<translation>가려진 원소는 영향을 주지 않았으므로 기울기가 0입니다.</translation>
</message>
<message>
<source>Keeps each entry between `low` and `high`.</source>
<translation>각 원소를 `low`와 `high` 사이로 제한합니다.</translation>
</message>
<message>
<source>The gradient passes where the entry was within the limits, and stops where it was cut.</source>
<translation>기울기는 원소가 범위 안에 있던 곳에서는 지나가고, 잘린 곳에서는 멈춥니다.</translation>
</message>
<message>
<source>Reductions</source>
<translation>집계</translation>
</message>
<message>
<source>The sum of all entries, or along `axis`.</source>
<translation>모든 원소의 합, 또는 `axis` 방향의 합입니다.</translation>
</message>
<message>
<source>The mean of all entries, or along `axis`.</source>
<translation>모든 원소의 평균, 또는 `axis` 방향의 평균입니다.</translation>
</message>
<message>
<source>The largest entry. Ties share the gradient equally.</source>
<translation>가장 큰 원소입니다. 동점이면 기울기를 똑같이 나눕니다.</translation>
</message>
<message>
<source>The smallest entry. Ties share the gradient equally.</source>
<translation>가장 작은 원소입니다. 동점이면 기울기를 똑같이 나눕니다.</translation>
</message>
<message>
<source>Activations</source>
<translation>활성화 함수</translation>
</message>
<message>
<source>Squashes each entry into (−1, 1).</source>
<translation>각 원소를 (−1, 1)로 압축합니다.</translation>
</message>
<message>
<source>Squashes each entry into (0, 1).</source>
<translation>각 원소를 (0, 1)로 압축합니다.</translation>
</message>
<message>
<source>Sets negative entries to 0. Its slope at 0 is 0.</source>
<translation>음수 원소를 0으로 만듭니다. 0에서의 기울기는 0입니다.</translation>
</message>
<message>
<source>Like relu, but with a small `slope` up to 0.</source>
<translation>relu와 비슷하지만, 0 이하에서 작은 기울기 `slope`를 가집니다.</translation>
</message>
<message>
<source>x above 0, and alpha (exp(x) − 1) below.</source>
<translation>0보다 크면 x, 그 아래에서는 alpha (exp(x) − 1)입니다.</translation>
</message>
<message>
<source>Above 0 the slope is 1. Below, it is the result plus alpha, so it fades but is never 0.</source>
<translation>0보다 크면 기울기는 1입니다. 그 아래에서는 결과에 alpha를 더한 값이어서, 작아지지만 0이 되지는 않습니다.</translation>
</message>
<message>
<source>x times sigmoid(x), a smooth relu.</source>
<translation>x 곱하기 sigmoid(x)로, 매끄러운 relu입니다.</translation>
</message>
<message>
<source>The slope comes from the product rule, and dips a little below 0 for negative x.</source>
<translation>기울기는 곱의 미분법에서 나오며, x가 음수일 때 0보다 조금 작아지기도 합니다.</translation>
</message>
<message>
<source>The logarithm of the sigmoid, computed without overflow.</source>
<translation>시그모이드의 로그를 오버플로 없이 계산합니다.</translation>
</message>
<message>
<source>The slope is 1 − σ(x): near 1 for a confident mistake, and near 0 for a confident success.</source>
<translation>기울기는 1 − σ(x)입니다. 확신하고 틀리면 1에 가깝고, 확신하고 맞히면 0에 가깝습니다.</translation>
</message>
<message>
<source>log(1 + exp(x)), a smooth relu.</source>
<translation>log(1 + exp(x)), 매끄러운 relu입니다.</translation>
</message>
<message>
<source>The Gaussian error linear unit, in its tanh form.</source>
<translation>tanh 형태의 GELU입니다.</translation>
</message>
<message>
<source>The Gaussian error linear unit in its erf form, as F.gelu is.</source>
<translation>F.gelu처럼 erf 형태로 쓴 가우스 오차 선형 유닛입니다.</translation>
</message>
<message>
<source>It is x times the normal distribution Φ(x), so the slope is Φ(x) plus x times its density.</source>
<translation>x에 정규분포 Φ(x)를 곱한 것이므로, 기울기는 Φ(x)에 x와 그 밀도의 곱을 더한 값입니다.</translation>
</message>
<message>
<source>Turns scores into probabilities, along the last axis or `axis`.</source>
<translation>마지막 축이나 `axis`를 따라 점수를 확률로 바꿉니다.</translation>
</message>
<message>
<source>The logarithm of softmax, computed without overflow.</source>
<translation>오버플로 없이 계산한 softmax의 로그입니다.</translation>
</message>
<message>
<source>Sets a share `rate` of the entries to 0, and scales up the rest.</source>
<translation>원소 중 `rate` 비율을 0으로 만들고 나머지를 키웁니다.</translation>
</message>
<message>
<source>Inputs</source>
<translation>입력</translation>
</message>
<message>
<source>A number or an array that is not trained, written x = [1, 2].</source>
<translation>학습하지 않는 숫자나 배열이며, x = [1, 2]처럼 씁니다.</translation>
</message>
<message>
<source>A trainable number or array.</source>
<translation>학습할 수 있는 숫자나 배열입니다.</translation>
</message>
<message>
<source>An input of zeros, such as an initial state.</source>
<translation>초기 상태 등에 쓰는 0으로 된 입력입니다.</translation>
</message>
<message>
<source>An input with one entry for each step, t = 1..T.</source>
<translation>시점 t = 1..T마다 항목이 하나씩 있는 입력입니다.</translation>
</message>
<message>
<source>An input of ones.</source>
<translation>모든 원소가 1인 입력입니다.</translation>
</message>
<message>
<source>The ids of the centre word and of `radius` words on each side.</source>
<translation>중심 단어와 양쪽 `radius`개 단어의 id입니다.</translation>
</message>
<message>
<source>The class of the centre word; label("LOC") is 1 for that class, else 0.</source>
<translation>중심 단어의 클래스입니다. label("LOC")는 그 클래스이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>The sequence of the words' ids; of="shape", "suffix" or "prefix" gives that feature.</source>
<translation>단어 id의 시퀀스입니다. of="shape", "suffix", "prefix"는 해당 특징을 줍니다.</translation>
</message>
<message>
<source>The sequence of the words' classes; labels("LOC") is 1 for that class, else 0.</source>
<translation>단어 클래스의 시퀀스입니다. labels("LOC")는 그 클래스이면 1, 아니면 0입니다.</translation>
</message>
<message>
<source>At each step the id of the word that follows: the target of a language model.</source>
<translation>각 시점에서 다음 단어의 id로, 언어 모델의 목표입니다.</translation>
</message>
<message>
<source>Constants</source>
<translation>상수</translation>
</message>
<message>
<source>Zeros in the shape of x.</source>
<translation>x와 같은 모양으로 0을 채웁니다.</translation>
</message>
<message>
<source>Ones in the shape of x.</source>
<translation>x와 같은 모양으로 1을 채웁니다.</translation>
</message>
<message>
<source>Shapes</source>
<translation>모양</translation>
</message>
<message>
<source>Picks entries or rows: x[0], x[1:3], E[ids], A[:, 0].</source>
<translation>원소나 행을 고릅니다: x[0], x[1:3], E[ids], A[:, 0].</translation>
</message>
<message>
<source>From each row along `axis`, the entries that `index` names for that row.</source>
<translation>`axis` 방향의 각 행에서, `index`가 그 행에 지정한 성분을 고릅니다.</translation>
</message>
<message>
<source>Each gradient goes back to the entry that was picked, and all others get 0.</source>
<translation>각 기울기는 골랐던 성분으로 돌아가고, 나머지는 0을 받습니다.</translation>
</message>
<message>
<source>The same entries in another shape, row by row. One size may be −1, to be worked out.</source>
<translation>같은 원소를 다른 모양에 행 순서대로 놓습니다. 크기 하나를 −1로 적으면 알아서 계산합니다.</translation>
</message>
<message>
<source>The gradient is put back into the old shape, entry for entry.</source>
<translation>기울기는 원소 그대로 원래 모양으로 돌아갑니다.</translation>
</message>
<message>
<source>All entries as one vector, row by row; or only the axes from `start` to `end` as one.</source>
<translation>모든 원소를 행 순서대로 벡터 하나로 펴거나, `start`부터 `end`까지의 축만 하나로 합칩니다.</translation>
</message>
<message>
<source>Without the axes of size 1, or only without `axis`.</source>
<translation>크기가 1인 축을 모두 없애거나, `axis`만 없앱니다.</translation>
</message>
<message>
<source>The gradient gets those axes back.</source>
<translation>기울기에는 그 축이 다시 생깁니다.</translation>
</message>
<message>
<source>With a new axis of size 1 at `axis`.</source>
<translation>`axis` 자리에 크기가 1인 새 축을 넣습니다.</translation>
</message>
<message>
<source>The gradient loses that axis again.</source>
<translation>기울기에서는 그 축이 다시 없어집니다.</translation>
</message>
<message>
<source>Repeats x along new axes and along axes of size 1, until it has this shape.</source>
<translation>이 모양이 될 때까지 새 축과 크기가 1인 축을 따라 x를 반복합니다.</translation>
</message>
<message>
<source>An entry that was repeated gets the sum of the gradients of all its copies.</source>
<translation>반복된 원소는 모든 복사본의 기울기를 더해 받습니다.</translation>
</message>
<message>
<source>Swaps rows and columns, written x.T. With more axes, it reverses their order.</source>
<translation>행과 열을 맞바꾸며, x.T로 씁니다. 축이 더 많으면 그 순서를 뒤집습니다.</translation>
</message>
<message>
<source>The axes in another order.</source>
<translation>축을 다른 순서로 놓습니다.</translation>
</message>
<message>
<source>The gradient's axes are put back into the old order.</source>
<translation>기울기의 축은 원래 순서로 돌아갑니다.</translation>
</message>
<message>
<source>Swaps two axes.</source>
<translation>두 축을 맞바꿉니다.</translation>
</message>
<message>
<source>The gradient has the same two axes swapped back.</source>
<translation>기울기에서는 같은 두 축을 다시 맞바꿉니다.</translation>
</message>
<message>
<source>Joins scalars and vectors into one vector, or any values along `axis`.</source>
<translation>스칼라와 벡터를 벡터 하나로 잇거나, 어떤 값이든 `axis`를 따라 잇습니다.</translation>
</message>
<message>
<source>Values of one shape, stacked along a new axis. It is also written [a, b].</source>
<translation>모양이 같은 값을 새 축을 따라 쌓습니다. [a, b]로도 씁니다.</translation>
</message>
<message>
<source>One of the pieces that split or chunk cuts x into, counted from 0.</source>
<translation>split이나 chunk로 x를 자른 조각 중 하나입니다(0부터 셈).</translation>
</message>
<message>
<source>The gradient goes back to the place that the piece was cut from, and all else gets 0.</source>
<translation>기울기는 조각을 잘라 낸 자리로 돌아가고, 나머지는 모두 0을 받습니다.</translation>
</message>
<message>
<source>The entries in the opposite order, along `axis` or along all axes.</source>
<translation>`axis` 또는 모든 축을 따라 원소의 순서를 뒤집습니다.</translation>
</message>
<message>
<source>The gradient is flipped too.</source>
<translation>기울기도 뒤집힙니다.</translation>
</message>
<message>
<source>Layers</source>
<translation>층</translation>
</message>
<message>
<source>Slides each kernel along x, which has a row for each channel.</source>
<translation>채널마다 행이 하나씩 있는 x를 따라 각 커널을 밉니다.</translation>
</message>
<message>
<source>An input gets the upstream gradient convolved with the flipped kernel. A weight gets the sum, over all places, of the input that it met there times that place's gradient.</source>
<translation>입력은 상류 기울기와 뒤집은 커널의 합성곱을 받습니다. 가중치는 각 자리에서 만난 입력에 그 자리의 기울기를 곱해 모든 자리에 걸쳐 더한 값을 받습니다.</translation>
</message>
<message>
<source>Slides each kernel over an image x of the shape (channels, height, width).</source>
<translation>모양이 (채널, 높이, 너비)인 이미지 x 위에서 각 커널을 밉니다.</translation>
</message>
<message>
<source>The whole of x, `counts` times along each axis: [a, b] becomes [a, b, a, b].</source>
<translation>x 전체를 각 축으로 `counts`번 반복합니다. [a, b]는 [a, b, a, b]가 됩니다.</translation>
</message>
<message>
<source>Each entry `count` times along `axis`: [a, b] becomes [a, a, b, b].</source>
<translation>각 성분을 `axis` 방향으로 `count`번 반복합니다. [a, b]는 [a, a, b, b]가 됩니다.</translation>
</message>
<message>
<source>The lower triangle: entries above the diagonal become 0.</source>
<translation>하삼각 부분입니다. 대각선 위의 원소는 0이 됩니다.</translation>
</message>
<message>
<source>The entries that were set to 0 get no gradient.</source>
<translation>0으로 바뀐 원소는 기울기를 받지 않습니다.</translation>
</message>
<message>
<source>The upper triangle: entries below the diagonal become 0.</source>
<translation>상삼각 부분입니다. 대각선 아래의 원소는 0이 됩니다.</translation>
</message>
<message>
<source>Makes a diagonal matrix of a vector, and takes the diagonal of a matrix.</source>
<translation>벡터로는 대각 행렬을 만들고, 행렬에서는 대각선을 꺼냅니다.</translation>
</message>
<message>
<source>The gradient goes the other way: from a matrix to its diagonal, or onto a diagonal.</source>
<translation>기울기는 반대로 갑니다. 행렬에서 대각선을 꺼내거나, 대각선 위에 놓입니다.</translation>
</message>
<message>
<source>Puts a border of zeros, or of `value`, around x.</source>
<translation>x 둘레에 0 또는 `value`로 테두리를 두릅니다.</translation>
</message>
<message>
<source>The border is constant, so its part of the gradient is cut off.</source>
<translation>테두리는 상수이므로 기울기에서 그 부분은 잘라 냅니다.</translation>
</message>
<message>
<source>The product of all entries, or along `axis`.</source>
<translation>모든 원소의 곱, 또는 `axis`를 따른 곱입니다.</translation>
</message>
<message>
<source>The slope by one entry is the product of all the others.</source>
<translation>한 원소에 대한 기울기는 나머지 모든 원소의 곱입니다.</translation>
</message>
<message>
<source>log(sum(exp(x))), computed without overflow. It is a smooth maximum.</source>
<translation>log(sum(exp(x)))를 오버플로 없이 계산합니다. 매끄러운 최댓값입니다.</translation>
</message>
<message>
<source>Its slopes are the softmax of x, so the largest entries get most of the gradient.</source>
<translation>기울기는 x의 소프트맥스이므로, 큰 원소가 기울기의 대부분을 받습니다.</translation>
</message>
<message>
<source>The sum of the squared distances from the mean, divided by n − `ddof`.</source>
<translation>평균과의 거리의 제곱을 모두 더해 n − `ddof`로 나눈 값입니다.</translation>
</message>
<message>
<source>An entry's slope grows with its distance from the mean. The path by way of the mean adds nothing, because those distances add up to 0.</source>
<translation>원소의 기울기는 평균에서 멀수록 커집니다. 평균과의 차이는 합이 0이므로, 평균을 거치는 경로는 아무것도 더하지 않습니다.</translation>
</message>
<message>
<source>The standard deviation: the square root of the variance.</source>
<translation>표준편차, 곧 분산의 제곱근입니다.</translation>
</message>
<message>
<source>An entry's slope is its distance from the mean, measured in standard deviations, over n.</source>
<translation>원소의 기울기는 평균과의 차이를 표준편차 단위로 재어 n으로 나눈 값입니다.</translation>
</message>
<message>
<source>The length of x: the root of the sum of its squares, or with `p` the p-norm.</source>
<translation>x의 길이입니다. 제곱의 합의 제곱근이며, `p`를 주면 p-노름입니다.</translation>
</message>
<message>
<source>The gradient of a length is the unit vector in the direction of x.</source>
<translation>길이의 기울기는 x 방향의 단위 벡터입니다.</translation>
</message>
<message>
<source>The largest entry along `axis`, as PyTorch's x.max(1).values is.</source>
<translation>PyTorch의 x.max(1).values처럼 `axis`를 따라 가장 큰 원소입니다.</translation>
</message>
<message>
<source>The whole gradient goes to the entry that was largest.</source>
<translation>기울기는 모두 가장 컸던 원소로 갑니다.</translation>
</message>
<message>
<source>The smallest entry along `axis`, as PyTorch's x.min(1).values is.</source>
<translation>PyTorch의 x.min(1).values처럼 `axis`를 따라 가장 작은 원소입니다.</translation>
</message>
<message>
<source>The whole gradient goes to the entry that was smallest.</source>
<translation>기울기는 모두 가장 작았던 원소로 갑니다.</translation>
</message>
<message>
<source>Where the largest entry is, counted from 0. No gradient passes it.</source>
<translation>가장 큰 원소의 위치입니다(0부터 셈). 기울기는 지나가지 않습니다.</translation>
</message>
<message>
<source>Where the smallest entry is, counted from 0. No gradient passes it.</source>
<translation>가장 작은 원소의 위치입니다(0부터 셈). 기울기는 지나가지 않습니다.</translation>
</message>
<message>
<source>The running total along `axis`.</source>
<translation>`axis`를 따른 누적 합입니다.</translation>
</message>
<message>
<source>An entry counts in every total from its own place on, so its gradient is a running total from the other end.</source>
<translation>원소는 자기 자리부터의 모든 합에 들어가므로, 그 기울기는 반대쪽 끝에서부터의 누적 합입니다.</translation>
</message>
<message>
<source>Gives each row mean 0 and variance 1, then scales it by `weight` and moves it by `bias`.</source>
<translation>각 행을 평균 0, 분산 1로 만든 뒤 `weight`를 곱하고 `bias`를 더합니다.</translation>
</message>
<message>
<source>Moving or stretching a whole row changes nothing, so those two directions are taken out of the gradient. What is left is divided by the row's standard deviation.</source>
<translation>행 전체를 옮기거나 늘여도 결과가 같으므로, 기울기에서 그 두 방향을 뺍니다. 남은 것은 그 행의 표준편차로 나눕니다.</translation>
</message>
<message>
<source>Gives each column or channel mean 0 and variance 1 over the batch, then scales and moves it.</source>
<translation>각 열이나 채널을 배치에 걸쳐 평균 0, 분산 1로 만든 뒤 크기를 조절하고 옮깁니다.</translation>
</message>
<message>
<source>The mean and the variance come from the whole batch, so each example's gradient depends on all the others. With a `mean` and a `variance` that are given, it does not.</source>
<translation>평균과 분산은 배치 전체에서 나오므로, 각 예제의 기울기는 다른 모든 예제에 의존합니다. `mean`과 `variance`를 주면 그렇지 않습니다.</translation>
</message>
<message>
<source>Each vector along `axis`, divided by its length, or by `eps` if that is larger.</source>
<translation>`axis` 방향의 각 벡터를 그 길이로 나눕니다. `eps`가 더 크면 `eps`로 나눕니다.</translation>
</message>
<message>
<source>Only its direction counts, so the gradient loses the part that points along the vector.</source>
<translation>방향만 중요하므로, 기울기에서 그 벡터 방향의 성분이 빠집니다.</translation>
</message>
<message>
<source>softmax(query @ key.T / √d) @ value. A mask is true where a query may look, or is added.</source>
<translation>softmax(query @ key.T / √d) @ value입니다. 마스크는 쿼리가 볼 수 있는 곳에서 참이거나, 점수에 더해집니다.</translation>
</message>
<message>
<source>A value gets the gradient of each query that attended to it, by that weight. The gradient of the weights goes back through the softmax to the scores, and from there to queries and keys.</source>
<translation>밸류는 자신에게 주목한 각 쿼리의 기울기를 그 가중치만큼 받습니다. 가중치의 기울기는 소프트맥스를 거쳐 점수로, 거기서 다시 쿼리와 키로 돌아갑니다.</translation>
</message>
<message>
<source>Products</source>
<translation>곱</translation>
</message>
<message>
<source>The matrix product, or the dot product of two vectors. With more axes, one for each matrix.</source>
<translation>행렬 곱 또는 두 벡터의 내적입니다. 축이 더 많으면 행렬마다 하나씩 계산합니다.</translation>
</message>
<message>
<source>The same as a @ b, and for a scalar as a * b.</source>
<translation>a @ b와 같고, 스칼라에 대해서는 a * b와 같습니다.</translation>
</message>
<message>
<source>The matrix of all products aᵢ bⱼ of two vectors.</source>
<translation>두 벡터의 모든 곱 aᵢ bⱼ로 된 행렬입니다.</translation>
</message>
<message>
<source>A dense layer: x @ weight.T + bias, with a row of `weight` for each output.</source>
<translation>완전 연결층 x @ weight.T + bias입니다. 출력마다 `weight`의 행이 하나씩 있습니다.</translation>
</message>
<message>
<source>The input's gradient goes back through the weights. Each weight gets its input times its output's gradient, and the bias gets the gradient itself. Both add up over a batch.</source>
<translation>입력의 기울기는 가중치를 거쳐 돌아갑니다. 각 가중치는 자기 입력과 자기 출력의 기울기의 곱을, 편향은 기울기를 그대로 받습니다. 둘 다 배치에 걸쳐 더해집니다.</translation>
</message>
<message>
<source>The sum of a matrix's diagonal.</source>
<translation>행렬의 대각선의 합입니다.</translation>
</message>
<message>
<source>Each entry on the diagonal gets the gradient, and the others get 0.</source>
<translation>대각선의 각 원소가 기울기를 받고, 나머지는 0을 받습니다.</translation>
</message>
<message>
<source>A sum of products in index notation, as in einsum("ij,jk-&gt;ik", A, B).</source>
<translation>einsum("ij,jk-&gt;ik", A, B)처럼 첨자 표기로 쓴 곱의 합입니다.</translation>
</message>
<message>
<source>A factor's gradient is the same sum, with the upstream gradient in that factor's place and with its letters as the result.</source>
<translation>한 인수의 기울기는 그 인수 자리에 상류 기울기를 넣고, 그 인수의 첨자를 결과로 삼은 같은 합입니다.</translation>
</message>
<message>
<source>Losses</source>
<translation>손실</translation>
</message>
<message>
<source>−log of the softmax probability of the right class, counted from 0.</source>
<translation>정답 클래스(0부터 셈)의 softmax 확률에 −log를 취한 값입니다.</translation>
</message>
<message>
<source>For each class number, `count` entries that are 1 at that class and 0 elsewhere.</source>
<translation>클래스 번호마다 그 클래스에서만 1이고 나머지는 0인 원소 `count`개를 만듭니다.</translation>
</message>
<message>
<source>The yes/no loss of σ(logit) against a target y from 0 to 1.</source>
<translation>0에서 1 사이의 목표 y에 대한 σ(logit)의 예/아니요 손실입니다.</translation>
</message>
<message>
<source>Half the sum of the squared differences.</source>
<translation>차이의 제곱합의 절반입니다.</translation>
</message>
<message>
<source>The largest entry in each window along the last axis.</source>
<translation>마지막 축을 따라 각 윈도우에서 가장 큰 원소입니다.</translation>
</message>
<message>
<source>Each window's gradient goes to the entry that was largest in it, or at a tie to the first.</source>
<translation>각 윈도우의 기울기는 그 안에서 가장 컸던 원소로 가고, 값이 같으면 첫 번째 원소로 갑니다.</translation>
</message>
<message>
<source>The largest entry in each window over the last two axes.</source>
<translation>마지막 두 축에 걸친 각 윈도우에서 가장 큰 원소입니다.</translation>
</message>
<message>
<source>The mean of each window along the last axis.</source>
<translation>마지막 축을 따른 각 윈도우의 평균입니다.</translation>
</message>
<message>
<source>Each window's gradient is shared equally among its entries.</source>
<translation>각 윈도우의 기울기는 그 원소들이 똑같이 나누어 받습니다.</translation>
</message>
<message>
<source>The mean of each window over the last two axes.</source>
<translation>마지막 두 축에 걸친 각 윈도우의 평균입니다.</translation>
</message>
<message>
<source>The mean of the squared differences.</source>
<translation>차이의 제곱의 평균입니다.</translation>
</message>
<message>
<source>Each entry's slope is twice its error, divided by the number of entries for a mean.</source>
<translation>각 원소의 기울기는 오차의 두 배이며, 평균일 때는 원소의 수로 나눕니다.</translation>
</message>
<message>
<source>The mean of the absolute differences.</source>
<translation>차이의 절댓값의 평균입니다.</translation>
</message>
<message>
<source>Each entry's slope is only the sign of its error, however large that is.</source>
<translation>각 원소의 기울기는 오차가 아무리 커도 그 부호뿐입니다.</translation>
</message>
<message>
<source>The mean yes/no loss of σ(logit) against targets y from 0 to 1.</source>
<translation>0부터 1 사이의 목표 y에 대한 σ(logit)의 예/아니요 손실의 평균입니다.</translation>
</message>
<message>
<source>The slope is the predicted probability minus the target.</source>
<translation>기울기는 예측한 확률에서 목표를 뺀 값입니다.</translation>
</message>
<message>
<source>The mean yes/no loss of probabilities p, as F.binary_cross_entropy is.</source>
<translation>F.binary_cross_entropy처럼 확률 p의 예/아니요 손실의 평균입니다.</translation>
</message>
<message>
<source>The slope is the error, divided by p (1 − p). The sigmoid's slope would cancel that divisor.</source>
<translation>기울기는 오차를 p (1 − p)로 나눈 값입니다. 시그모이드의 기울기를 곱하면 이 분모가 약분됩니다.</translation>
</message>
<message>
<source>The mean cross-entropy over the rows, as F.cross_entropy is.</source>
<translation>F.cross_entropy처럼 행에 걸친 교차 엔트로피의 평균입니다.</translation>
</message>
<message>
<source>Each row's gradient is its probabilities minus 1 at the right class, over the number of rows.</source>
<translation>각 행의 기울기는 확률에서 정답 클래스 자리만 1을 빼고, 행의 수로 나눈 값입니다.</translation>
</message>
<message>
<source>The mean of minus the log-probability that each row gives to its right class.</source>
<translation>각 행이 정답 클래스에 준 로그 확률에 음의 부호를 붙여 평균한 값입니다.</translation>
</message>
<message>
<source>Only the right class of each row gets a gradient: −1, over the number of rows.</source>
<translation>각 행에서 정답 클래스만 기울기를 받습니다. −1을 행의 수로 나눈 값입니다.</translation>
</message>
<message>
<source>Time</source>
<translation>시간</translation>
</message>
<message>
<source>The value one step earlier, written s[t-1].</source>
<translation>한 시점 전의 값입니다. s[t-1]로 씁니다.</translation>
</message>
<message>
<source>The value one step later, written s[t+1].</source>
<translation>한 시점 뒤의 값입니다. s[t+1]로 씁니다.</translation>
</message>
<message>
<source>One step of a sequence, written s[1] or s[T].</source>
<translation>시퀀스의 한 시점입니다. s[1]이나 s[T]로 씁니다.</translation>
</message>
<message>
<source>The sum over steps and entries, written sum(C); with axis=0, over steps alone.</source>
<translation>시점과 원소에 대한 합으로 sum(C)로 씁니다. axis=0이면 시점에 대해서만 더합니다.</translation>
</message>
<message>
<source>The mean over steps and entries, written mean(C); with axis=0, over steps alone.</source>
<translation>시점과 원소에 대한 평균으로 mean(C)로 씁니다. axis=0이면 시점에 대해서만 평균합니다.</translation>
</message>
<message>
<source>A whole sequence as one value with a row for each step, written s.</source>
<translation>시퀀스 전체를 시점마다 한 행인 값 하나로 만듭니다. s로 씁니다.</translation>
</message>
<message>
<source>The rows of one value as a sequence, written H[t].</source>
<translation>한 값의 행들을 시퀀스로 봅니다. H[t]로 씁니다.</translation>
</message>
<message>
<source>Each step's gradient goes back to its own row.</source>
<translation>각 시점의 기울기는 자기 행으로 돌아갑니다.</translation>
</message>
<message>
<source>dropped carry</source>
<translation>넘겨주기 누락</translation>
</message>
<message>
<source>wrong time step</source>
<translation>잘못된 시점</translation>
</message>
<message>
<source>repeated index</source>
<translation>반복된 인덱스</translation>
</message>
<message>
<source>unsummed broadcast</source>
<translation>더하지 않은 브로드캐스트</translation>
</message>
<message>
<source>overwritten fan out</source>
<translation>덮어쓴 분기</translation>
</message>
<message>
<source>transposed</source>
<translation>전치 오류</translation>
</message>
<message>
<source>missing local gradient</source>
<translation>국소 기울기 누락</translation>
</message>
<message>
<source>wrong slope</source>
<translation>잘못된 도함수</translation>
</message>
<message>
<source>diagonal softmax</source>
<translation>대각 소프트맥스</translation>
</message>
<message>
<source>wrong order</source>
<translation>잘못된 순서</translation>
</message>
<message>
<source>dropped path</source>
<translation>경로 누락</translation>
</message>
<message>
<source>sign</source>
<translation>부호</translation>
</message>
<message>
<source>constant factor</source>
<translation>상수 배</translation>
</message>
<message>
<source>not zeroed</source>
<translation>0으로 만들지 않음</translation>
</message>
</context>
</TS>