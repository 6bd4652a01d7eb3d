; exec.library's jump table.

ExecResident:
	RESIDENT ExecName,NT_LIBRARY,0,120,ColdStart
ExecName:
	EXECNAME
	even

ExecTable:
	LIBRARY	ExecName,NT_LIBRARY,exec_SIZEOF,_LVOTaggedOpenLibrary
	FUNCTION Supervisor
	FUNCTION ExitIntr
	FUNCTION Schedule
	FUNCTION Reschedule
	FUNCTION Switch
	FUNCTION Dispatch
	FUNCTION InitCode
	FUNCTION InitStruct
	FUNCTION MakeLibrary
	FUNCTION MakeFunctions
	FUNCTION FindResident
	FUNCTION InitResident
	FUNCTION Alert
	FUNCTION Debug,Return
	FUNCTION Disable
	FUNCTION Enable
	FUNCTION Forbid
	FUNCTION Permit
	FUNCTION SetSR
	FUNCTION SuperState
	FUNCTION UserState
	FUNCTION SetIntVector
	FUNCTION AddIntServer
	FUNCTION RemIntServer
	FUNCTION Cause
	FUNCTION Allocate
	FUNCTION Deallocate
	FUNCTION AllocMem
	FUNCTION AllocAbs
	FUNCTION FreeMem
	FUNCTION AvailMem
	FUNCTION AllocEntry
	FUNCTION FreeEntry
	FUNCTION Insert
	FUNCTION AddHead
	FUNCTION AddTail
	FUNCTION Remove
	FUNCTION RemHead
	FUNCTION RemTail
	FUNCTION Enqueue
	FUNCTION FindName
	FUNCTION AddTask
	FUNCTION RemTask
	FUNCTION FindTask
	FUNCTION SetTaskPri
	FUNCTION SetSignal
	FUNCTION SetExcept
	FUNCTION Wait
	FUNCTION Signal
	FUNCTION AllocSignal
	FUNCTION FreeSignal
	FUNCTION AllocTrap
	FUNCTION FreeTrap
	FUNCTION AddPort
	FUNCTION RemPort,RemoveShared
	FUNCTION PutMsg
	FUNCTION GetMsg
	FUNCTION ReplyMsg
	FUNCTION WaitPort
	FUNCTION FindPort
	FUNCTION AddLibrary
	FUNCTION RemLibrary
	FUNCTION OldOpenLibrary
	FUNCTION CloseLibrary
	FUNCTION SetFunction
	FUNCTION SumLibrary
	FUNCTION AddDevice
	FUNCTION RemDevice,RemLibrary
	FUNCTION OpenDevice
	FUNCTION CloseDevice
	FUNCTION DoIO
	FUNCTION SendIO
	FUNCTION CheckIO
	FUNCTION WaitIO
	FUNCTION AbortIO
	FUNCTION AddResource
	FUNCTION RemResource,RemoveShared
	FUNCTION OpenResource
	FUNCTION RawIOInit
	FUNCTION RawMayGetChar
	FUNCTION RawPutChar
	FUNCTION RawDoFmt
	FUNCTION GetCC
	FUNCTION TypeOfMem
	FUNCTION Procure
	FUNCTION Vacate
	FUNCTION OpenLibrary
	FUNCTION InitSemaphore
	FUNCTION ObtainSemaphore
	FUNCTION ReleaseSemaphore
	FUNCTION AttemptSemaphore
	FUNCTION ObtainSemaphoreList
	FUNCTION ReleaseSemaphoreList
	FUNCTION FindSemaphore
	FUNCTION AddSemaphore
	FUNCTION RemSemaphore,RemoveShared
	FUNCTION SumKickData
	FUNCTION AddMemList
	FUNCTION CopyMem
	FUNCTION CopyMemQuick,CopyMem
	FUNCTION CacheClearU,Return
	FUNCTION CacheClearE,Return
	FUNCTION CacheControl,ReturnZero
	FUNCTION CreateIORequest
	FUNCTION DeleteIORequest
	FUNCTION CreateMsgPort
	FUNCTION DeleteMsgPort
	FUNCTION ObtainSemaphoreShared
	FUNCTION AllocVec
	FUNCTION FreeVec
	FUNCTION CreatePool
	FUNCTION DeletePool
	FUNCTION AllocPooled
	FUNCTION FreePooled
	FUNCTION AttemptSemaphoreShared
	FUNCTION ColdReboot
	FUNCTION StackSwap
	FUNCTION CachePreDMA
	FUNCTION CachePostDMA,Return
	FUNCTION AddMemHandler
	FUNCTION RemMemHandler,RemoveShared
	ENDTABLE

; For functions that have nothing to do on this machine, such as those for caches.
ReturnZero:
	moveq	#0,d0
Return:	rts

ReturnTrue:
	moveq	#1,d0
	rts

CachePreDMA:
	move.l	a0,d0
	rts
